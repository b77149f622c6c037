import { LinkButton } from "../design/button.js";
import { BATTLES } from "./addresses.js";

export function BackToBattles() {
  return (
    <LinkButton variant="quiet" small icon="back" href={BATTLES}>
      All battles
    </LinkButton>
  );
}
