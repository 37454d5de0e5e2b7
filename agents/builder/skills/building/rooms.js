/* global voxel */
// Furnishes the cottage's ground floor, so that a tour has something to show.
const { part, set, fill } = voxel

// Beams and lanterns hang above the eye. A room without lamps is dim.
part('cottage/hall/beams', () => {
  for (const x of [10, 14]) fill(x, 5, 8, x, 5, 14, 'stripped_spruce_log[axis=z]')
  for (const x of [9, 16]) set(x, 5, 11, 'lantern[hanging=true]')
  set(12, 5, 9, 'lantern[hanging=true]')
})

part('cottage/hall/hearth', () => {
  fill(11, 2, 8, 13, 5, 8, 'bricks')
  set(12, 2, 8, 'campfire')
  set(12, 3, 8, 'brick_stairs[facing=north,half=top]')
  for (const x of [9, 14]) fill(x, 2, 8, x + 1, 4, 8, 'bookshelf')
  fill(10, 2, 10, 14, 2, 12, 'white_carpet')
  fill(11, 2, 10, 13, 2, 12, 'red_carpet')
})

part('cottage/hall/table', () => {
  fill(16, 2, 10, 16, 2, 11, 'spruce_slab[type=top]')
  set(16, 3, 10, 'lantern')
  set(16, 2, 9, 'oak_stairs[facing=north]')
  set(16, 2, 12, 'oak_stairs[facing=south]')
  fill(17, 2, 14, 17, 3, 14, 'barrel')
  set(17, 2, 8, 'flowering_azalea_leaves')
})

part('cottage/hall/bed', () => {
  set(7, 2, 9, 'blue_bed[facing=north,part=head]')
  set(7, 2, 10, 'blue_bed[facing=north,part=foot]')
  set(7, 2, 12, 'chest[facing=east]')
  set(7, 2, 13, 'crafting_table')
  set(7, 3, 13, 'lantern')
})
