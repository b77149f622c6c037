// The content security policy forbids `eval`, and reports even Zod's probe for it.
import { config } from "zod";

config({ jitless: true });
