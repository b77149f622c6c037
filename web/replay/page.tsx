import { PageHead } from "../design/card.js";

export default function ReplayPage() {
  return <PageHead title="Replay" />;
}
