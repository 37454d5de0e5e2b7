/* global voxel */
// A round tower with a pointed roof, which stands east of the cottage.
const { part, set, fill } = voxel
const [cx, cz, ground, top] = [25, 8, 2, 16]

/** One layer of a cylinder. Stacked with a shrinking radius, such layers make a cone or a dome. */
function ring(y, outer, inner, blocks) {
  for (let x = -5; x <= 5; x++) {
    for (let z = -5; z <= 5; z++) {
      const distance = Math.hypot(x, z)
      const block = blocks[Math.abs(x * x * 7 + y * y * 3 + z * 5 + x * y * z) % blocks.length]
      if (distance <= outer && distance >= inner) set(cx + x, y, cz + z, block)
    }
  }
}

part('tower/shaft', () => {
  const damp = ['mossy_stone_bricks', 'cobblestone', 'stone_bricks']
  const dry = ['stone_bricks', 'stone_bricks', 'stone_bricks', 'andesite', 'cracked_stone_bricks']
  for (let y = ground; y < top - 4; y++) ring(y, 3.3, 2.2, y < ground + 3 ? damp : dry)
  set(cx, ground, cz + 3, 'oak_door[facing=north,half=lower]')
  set(cx, ground + 1, cz + 3, 'oak_door[facing=north,half=upper]')
  fill(cx, 7, cz + 3, cx, 8, cz + 3, 'glass')
  fill(cx + 3, 6, cz, cx + 3, 7, cz, 'glass')
})

// It repeats the cottage's timber and plaster, so that the two belong together.
part('tower/lookout', () => {
  ring(top - 4, 4.3, 0, ['spruce_planks'])
  for (let y = top - 3; y <= top; y++) ring(y, 3.3, 2.2, ['white_concrete'])
  ring(top - 3, 4.3, 3.4, ['spruce_fence'])
  for (const side of [-1, 1]) {
    fill(cx + 3 * side, top - 2, cz, cx + 3 * side, top - 1, cz, 'glass')
    fill(cx, top - 2, cz + 3 * side, cx, top - 1, cz + 3 * side, 'glass')
    for (const z of [cz - 2, cz + 2]) {
      fill(cx + 2 * side, top - 3, z, cx + 2 * side, top, z, 'spruce_log')
    }
  }
})

part('tower/roof', () => {
  const radii = [4.3, 3.3, 3, 2.3, 2, 1.5, 1, 0]
  radii.forEach((radius, step) => {
    ring(top + 1 + step, radius, 0, [step === 0 ? 'dark_oak_planks' : 'bricks'])
  })
  fill(cx, top + 9, cz, cx, top + 11, cz, 'spruce_fence')
  fill(cx + 1, top + 11, cz, cx + 2, top + 11, cz, 'yellow_wool')
})
