// What every page of a lesson loads.

import { adaptLinksToFileProtocol } from "./downloads.js";
import { watchOverflow } from "./overflow.js";

for (const box of document.querySelectorAll(".sw-table, .sw-matrices")) watchOverflow(box);
adaptLinksToFileProtocol([...document.querySelectorAll("a")].filter((link) => link.download));
