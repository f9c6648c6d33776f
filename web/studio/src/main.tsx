import { messageOf } from "@pliant/ui/errors.ts";
import "@pliant/ui/theme.css";
import "@pliant/ui/widgets.css";
import "./panels/studio.css";
import { render } from "preact";
import { characterProblem } from "./live/character.ts";
import { Studio } from "./panels/studio.tsx";
import { startStudio } from "./session/start.ts";

render(<Studio />, document.body);
startStudio().catch((error: unknown) => {
  characterProblem.value = `${messageOf(error)}, and reload this page`;
});
