// The package declares its types under another name, and with the browser's, which the server's
// code does without. This is the part in use.
declare module '@mixmark-io/domino' {
  interface Parent {
    getElementsByTagName(name: string): ArrayLike<Element>
    querySelector(selector: string): Element | undefined
    querySelectorAll(selector: string): ArrayLike<Element>
  }

  export interface Element extends Parent {
    nodeName: string
    textContent: string
    children: ArrayLike<Element>
    getAttribute(name: string): string | null
    remove(): void
  }

  export function createDocument(
    html: string,
    force: boolean,
  ): Parent & { title: string; body: Element | null }
}
