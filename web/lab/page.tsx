import { PageHead } from "../design/card.js";

export default function LabPage() {
  return <PageHead title="Lab" />;
}
