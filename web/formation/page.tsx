import { PageHead } from "../design/card.js";

export default function FormationPage() {
  return <PageHead title="Formation" />;
}
