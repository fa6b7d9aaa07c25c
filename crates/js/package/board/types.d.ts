// The types of `rookroll/board`, which JSDoc cannot add to the document's and to React's.

import type { BoardEvents } from "./events.js";
import type { Attributes } from "./attributes.js";
import type { BoardElement } from "./element.js";

type Listener<Type extends keyof BoardEvents> = (event: CustomEvent<BoardEvents[Type]>) => void;

export type { BoardEvents };

export type RookrollBoard = {
  addEventListener<Type extends keyof BoardEvents>(
    type: Type,
    listener: Listener<Type>,
    options?: boolean | AddEventListenerOptions,
  ): void;
  removeEventListener<Type extends keyof BoardEvents>(
    type: Type,
    listener: Listener<Type>,
    options?: boolean | EventListenerOptions,
  ): void;
} & BoardElement & { [Name in keyof Attributes]: Attributes[Name] | null };

type Props = Partial<Attributes> & { [Type in keyof BoardEvents as `on${Type}`]?: Listener<Type> } & {
  [other: string]: unknown;
};

declare global {
  interface HTMLElementTagNameMap {
    "rookroll-board": RookrollBoard;
  }
  namespace React.JSX {
    interface IntrinsicElements {
      "rookroll-board": Props;
    }
  }
}
