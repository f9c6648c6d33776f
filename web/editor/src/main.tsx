import "@pliant/ui/theme.css";
import "@pliant/ui/widgets.css";
import { startApp } from "./start/app.tsx";

startApp();
