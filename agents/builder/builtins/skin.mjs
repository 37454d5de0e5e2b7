/* global CS */
export const summary = "Reads, paints and draws this channel's Minecraft skin."

export const description = `Each function takes one object, and answers at once. \`name\` picks a skin (default "skin").
A face is named like "head.base.front". Faces are a name, a pattern such as "*Arm.base.*", or a list of these.
- state() gives { revision, arms, last, unpainted }.
- atlas() gives the faces' sizes, and how they lie on the figure.
- read({ faces }) gives { palette, faces }, each as rows of letters that apply takes back.
- apply({ revision, summary, palette, operations }) paints as one step, and gives the new revision. \`palette\` maps letters to
  colours. A colour is such a letter, "#rrggbb" or "transparent". Operations, in order:
  { op: "fill", face, color, x?, y?, width?, height? }
  { op: "rows", face, rows, x?, y? }, a letter a pixel, where "." keeps it and "_" clears it
  { op: "pixels", face, color, points: [[x, y]] }
  { op: "copy", from, to, flip?: "x" | "y" }
  { op: "mirror", from: "rightArm" }, which paints the other arm or leg as its mirror image
  { op: "arms", to: "classic" | "slim" }, for arms four or three pixels wide
- prepareVariants({ revision, variants: [{ label, palette, operations }] }) paints 2 to 6 copies of the skin onto a numbered sheet,
  from which a member picks. Return the result to see it.
- render() draws the front and the back. Return the result to see it.
- undo({ revision }) and redo({ revision }).`

export const { state, atlas, read, apply, prepareVariants, render, undo, redo } = CS.studio.skin
