/* global CS */
export const summary = "Reads, changes and draws this channel's Minecraft build."

export const description = `Each function takes one object, and answers at once. \`name\` picks a build (default "build").
A point is [x, y, z], and a box is { from, to } with both corners inside. X is east, Y up, Z south.
- getState() gives { revision, blocks, bounds, parts, materials, marks, restricted, todo, last }.
- runProgram({ revision, summary, code }) applies a program as one step, and gives the new revision. \`code\` is text, or a
  function that uses nothing from outside itself. The skill "building" explains its global \`voxel\`.
- applyOperations({ revision, summary, operations }) makes small changes as one step: { op: "set", at, block, part },
  { op: "fill" | "shell", from, to, block, part }, { op: "replace", old, block, from?, to? }, { op: "clear", from?, to?, part? }.
- importSchem({ revision, summary, base64, at?, part?, replace? }) adds a .schem file, given as base64 text, as one step.
- discard({ revision }) takes back your step that made this revision, if nothing has followed it.
- render({ angles, size, height, haze, part, box }), all optional. Return the result to see it. Up to four angles of southeast (the default),
  southwest, northwest, northeast, front, side, top. \`height\` in pixels makes a portrait; \`haze\`, 0 to 1, fades what is far.
- setSpawn({ revision, at }) and setTour({ revision, stops: [{ at, lookAt?, cut? }] }) are one step each. \`at\` is the cell of the
  feet. Both give the check, as checkTour() does: { touches, spawnProblem }.
- viewTour() shows you the view from each stop. renderTour() gives the animated picture to post, and is slow: call it alone.
- checkSupport() gives { floating, overhanging }, by part.
- readRegion({ from, to }) gives the blocks there, layer by layer.
- readMark({ id, offset }) gives further boxes of a mark that has moreBoxes.
- listBlocks({ query }) or ({ color: "#rrggbb" }) finds ids, with their tones and properties.`

const bridge = CS.studio.build

export const { getState, applyOperations, discard, render } = bridge
export const { checkSupport, readRegion, readMark, listBlocks } = bridge
export const { setSpawn, setTour, checkTour, viewTour, renderTour } = bridge

/** A function saves the model from escaping a program inside a string. */
export function runProgram({ code, ...rest }) {
  const text = typeof code === 'function' ? `await (${code})()` : code
  return bridge.runProgram({ ...rest, code: text })
}

const CHUNK_CHARS = 500_000

export function importSchem({ base64, ...rest }) {
  if (!base64) throw new Error('give the file as "base64"')
  const chunks = Math.ceil(base64.length / CHUNK_CHARS)
  let upload
  for (let index = 0; index < chunks; index++) {
    const data = base64.slice(index * CHUNK_CHARS, (index + 1) * CHUNK_CHARS)
    upload = bridge.uploadChunk({ upload, index, data }).upload
  }
  return bridge.importUpload({ ...rest, upload, chunks })
}
