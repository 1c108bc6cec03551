import { page } from "./page";
export default function darwin(): HTMLElement { return page("Darwin", ""); }
