// The console's socket carries only JSON, so files travel as base64.

export function readAsBase64(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(String(reader.result).split(',')[1] ?? '')
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const binary = atob(base64)
  return new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index))
}

/** Has the browser download an address. Without a name, the server gives one. */
export function saveLink(href: string, name = ''): void {
  Object.assign(document.createElement('a'), { href, download: name }).click()
}

export function saveFile(file: File): void {
  const href = URL.createObjectURL(file)
  saveLink(href, file.name)
  URL.revokeObjectURL(href)
}
