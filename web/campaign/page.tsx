import { PageHead } from "../design/card.js";

export default function CampaignPage() {
  return <PageHead title="Campaign" />;
}
