import { PageHead } from "../design/card.js";

export default function CalculatorPage() {
  return <PageHead title="Calculator" />;
}
