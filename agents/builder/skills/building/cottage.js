/* global voxel */
// A timber-framed cottage in a garden. Its front faces south, towards the default camera.
const { part, set, fill } = voxel
const [west, east, north, south] = [6, 18, 7, 15]
const door = 12

/** The same for a cell on every run, so that a follow-up program changes only what it means to. */
const noise = (x, y, z) => Math.abs((Math.sin(x * 12.99 + y * 4.14 + z * 78.23) * 43758.55) % 1)
const pick = (blocks, x, y, z) => blocks[Math.floor(noise(x, y, z) * blocks.length)]

function each(x1, y1, z1, x2, y2, z2, visit) {
  for (let x = x1; x <= x2; x++) {
    for (let y = y1; y <= y2; y++) for (let z = z1; z <= z2; z++) visit(x, y, z)
  }
}

part('ground', () => {
  each(0, 0, 1, 31, 0, 26, (x, _, z) => {
    if (((x - 15.5) / 16) ** 4 + ((z - 13.5) / 13) ** 4 > 1) return
    set(x, 0, z, pick(['dirt', 'dirt', 'coarse_dirt'], x, 0, z))
    set(x, 1, z, 'grass_block')
  })
})

part('cottage/ground floor', () => {
  const stones = ['stone_bricks', 'stone_bricks', 'cobblestone', 'andesite', 'mossy_stone_bricks']
  each(west, 2, north, east, 5, south, (x, y, z) => set(x, y, z, pick(stones, x, y, z)))
  fill(west + 1, 2, north + 1, east - 1, 5, south - 1, 'air')
  fill(west + 1, 1, north + 1, east - 1, 1, south - 1, 'oak_planks')
  set(door, 2, south, 'oak_door[facing=north,half=lower]')
  set(door, 3, south, 'oak_door[facing=north,half=upper]')
})

part('cottage/upper floor', () => {
  fill(west, 6, north, east, 9, south, 'white_concrete')
  fill(west + 1, 7, north + 1, east - 1, 9, south - 1, 'air')
  fill(west + 1, 6, north + 1, east - 1, 6, south - 1, 'oak_planks')
  for (const z of [north, south]) {
    fill(west - 1, 6, z, east + 1, 6, z, 'spruce_log[axis=x]')
    for (const x of [west, west + 4, east - 4, east]) fill(x, 2, z, x, 9, z, 'spruce_log')
  }
  for (const x of [west, east]) fill(x, 6, north + 1, x, 6, south - 1, 'spruce_log[axis=z]')
})

// Each row of stairs is one higher and one further in. The dark rim overhangs the walls.
part('cottage/roof', () => {
  for (let step = 0; step < 5; step++) {
    const [y, back, front] = [9 + step, north - 1 + step, south + 1 - step]
    for (let x = west - 1; x <= east + 1; x++) {
      const stairs = x < west || x > east ? 'dark_oak_stairs' : 'brick_stairs'
      set(x, y, back, `${stairs}[facing=south]`)
      set(x, y, front, `${stairs}[facing=north]`)
    }
    if (step === 0) continue
    for (const x of [west, east]) fill(x, y, back + 1, x, y, front - 1, 'white_concrete')
  }
  fill(west - 1, 13, 11, east + 1, 13, 11, 'dark_oak_planks')
  fill(west - 1, 14, 11, east + 1, 14, 11, 'dark_oak_slab')
  for (const x of [west, east]) fill(x, 10, north + 1, x, 10, south - 1, 'spruce_log[axis=z]')
})

// A gabled bay over the door breaks up the long front, and roofs the porch.
part('cottage/porch', () => {
  const z = south + 2
  fill(door - 2, 7, south + 1, door + 2, 9, z, 'white_concrete')
  fill(door - 1, 7, south, door + 1, 9, z - 1, 'air')
  fill(door - 2, 6, south + 1, door + 2, 6, z, 'spruce_planks')
  for (const x of [door - 2, door + 2]) {
    fill(x, 2, z, x, 5, z, 'spruce_fence')
    fill(x, 6, z, x, 9, z, 'spruce_log')
  }
  for (let step = 0; step < 3; step++) {
    const [y, left, right] = [9 + step, door - 3 + step, door + 3 - step]
    for (let row = south + 1 - step; row <= z + 1; row++) {
      const stairs = row > z ? 'dark_oak_stairs' : 'brick_stairs'
      set(left, y, row, `${stairs}[facing=east]`)
      set(right, y, row, `${stairs}[facing=west]`)
    }
    if (step > 0) fill(left + 1, y, z, right - 1, y, z, 'white_concrete')
  }
  fill(door, 11, z + 1, door, 11, z + 1, 'dark_oak_planks')
  fill(door, 12, south - 1, door, 12, z + 1, 'dark_oak_slab')
  fill(door, 8, z, door, 9, z, 'glass')
  set(door + 1, 5, z, 'lantern[hanging=true]')
})

part('cottage/windows', () => {
  for (const x of [west + 2, east - 2]) {
    for (const z of [north, south]) {
      fill(x, 3, z, x, 4, z, 'glass')
      fill(x, 7, z, x, 8, z, 'glass')
    }
    fill(x - 1, 2, south + 1, x + 1, 2, south + 1, 'flowering_azalea_leaves')
  }
  for (const x of [west, east]) {
    for (const y of [3, 7]) fill(x, y, 10, x, y + 1, 12, 'glass')
  }
})

part('cottage/chimney', () => {
  fill(8, 7, 9, 9, 15, 10, 'stone_bricks')
  fill(8, 16, 9, 8, 16, 10, 'cobblestone_wall')
})

part('garden/path', () => {
  for (let z = south + 1; z <= 26; z++) {
    const middle = door + Math.round(Math.max(0, z - 19) / 3)
    each(middle - 1, 1, z, middle + 1, 1, z, (x, y) =>
      set(x, y, z, pick(['dirt_path', 'dirt_path', 'gravel'], x, y, z)),
    )
  }
  fill(16, 2, 24, 16, 3, 24, 'spruce_fence')
  set(16, 4, 24, 'lantern')
})

part('garden/pond', () => {
  each(19, 1, 17, 28, 1, 24, (x, y, z) => {
    const distance = Math.hypot((x - 23) / 3.6, (z - 20) / 2.6)
    if (distance < 1.3) set(x, y, z, distance < 1 ? 'water' : pick(['sand', 'gravel'], x, y, z))
  })
})

part('garden/flowers', () => {
  const flowers = ['poppy', 'dandelion', 'cornflower', 'oxeye_daisy']
  each(5, 2, 20, 18, 2, 24, (x, y, z) => {
    const isBed = x < door - 1 || x > door + 4
    if (isBed && noise(x, 0, z) < 0.4) set(x, y, z, pick(flowers, x, y, z))
  })
})

part('garden/cherry tree', () => {
  each(0, 6, 17, 7, 10, 24, (x, y, z) => {
    const distance = Math.hypot(x - 3, (y - 7.4) * 1.4, z - 21)
    if (distance < 2.9 + noise(x, y, z) * 0.7) set(x, y, z, 'cherry_leaves')
  })
  fill(3, 2, 21, 3, 7, 21, 'cherry_log')
})
