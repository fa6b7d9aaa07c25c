// What `rookroll/board` is in Node, which has no elements. A page that is rendered there can import it all the same.

export {};
