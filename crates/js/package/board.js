// Defines <rookroll-board>.

import { BoardElement } from "./board/element.js";

if (!customElements.get("rookroll-board")) customElements.define("rookroll-board", BoardElement);
