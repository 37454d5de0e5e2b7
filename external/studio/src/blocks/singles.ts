import { AXIS, type Block, block, FACING, numbers, OFF, paint, SIDES, WET } from './block'
import type { Pattern } from './patterns'

const DIRT = 0x8a6244
const GRASS = 0x659f3a
const STEM = 0x4f9436
const OAK = 0xb8935a
const IRON = 0xdadada
const FLAME = 0xffb23e
const SOUL_FLAME = 0x7fe6ee

const SNOWY = { snowy: OFF }
const ANY_WAY = [...SIDES, 'up', 'down']
const POINTS_UP = { facing: ['up', 'down', ...SIDES] }

function cube(id: string, pattern: Pattern, color: number, more?: Partial<Block>): Block {
  return block(id, 'cube', paint(pattern, color), more)
}

function turf(id: string, color: number): Block {
  const end = paint('lawn', color)
  return block(id, 'cube', paint('turf', DIRT, color), { end, properties: SNOWY })
}

const GROUND = [
  turf('grass_block', GRASS),
  turf('podzol', 0x60421c),
  turf('mycelium', 0x71646a),
  block('dirt_path', 'path', paint('turf', DIRT, 0xad9055), { end: paint('sand', 0xad9055) }),
  block('farmland', 'path', paint('speckles', DIRT), {
    end: paint('bark', 0x5c3a1e),
    properties: { moisture: numbers(0, 7) },
  }),
  cube('dirt', 'speckles', DIRT),
  cube('coarse_dirt', 'speckles', 0x7a573c),
  cube('rooted_dirt', 'speckles', 0x92694e),
  cube('mud', 'rock', 0x3e3b3e),
  cube('packed_mud', 'sand', 0x906c51),
  cube('clay', 'sand', 0xa1a7b4),
  cube('terracotta', 'plain', 0x995f45),
  cube('moss_block', 'speckles', 0x5c7a2e),
  cube('sand', 'sand', 0xded2a4, { falls: true }),
  cube('red_sand', 'sand', 0xc06823, { falls: true }),
  cube('gravel', 'speckles', 0x86817f, { falls: true }),
  cube('calcite', 'rock', 0xe0e1dd),
  cube('tuff', 'rock', 0x6d6e67),
  cube('dripstone_block', 'strata', 0x876c5d),
  cube('deepslate', 'strata', 0x525255, { properties: AXIS }),
  cube('basalt', 'bark', 0x4d4d52, { properties: AXIS }),
  cube('polished_basalt', 'grain', 0x5d5d60, { properties: AXIS }),
  cube('smooth_basalt', 'rock', 0x49494f),
  cube('bedrock', 'cobble', 0x555555),
  cube('obsidian', 'speckles', 0x1a1229),
  cube('netherrack', 'cobble', 0x652928),
  cube('soul_sand', 'speckles', 0x523f33),
  cube('nether_wart_block', 'speckles', 0x780a0a),
  cube('warped_wart_block', 'speckles', 0x177a7b),
  cube('end_stone', 'speckles', 0xdcdfa0),
  cube('snow_block', 'plain', 0xf6fbfc),
  cube('packed_ice', 'rock', 0x90b6f6),
  cube('blue_ice', 'rock', 0x75a8fa),
  block('ice', 'glass', paint('water', 0xa5c6fb)),
  block('snow', 'snow', paint('plain', 0xf6fbfc)),
  block('water', 'water', paint('water', 0x2277cc)),
]

const CRAFTED = [
  block('glass', 'glass', paint('glass', 0xbfe2f0)),
  block('glass_pane', 'pane', paint('glass', 0xbfe2f0)),
  block('tinted_glass', 'glass', paint('stained', 0x2d2730)),
  block('iron_bars', 'pane', paint('bars', 0x85888a)),
  block('iron_door', 'door', paint('panel', IRON)),
  block('iron_trapdoor', 'trapdoor', paint('panel', IRON)),
  block('nether_brick_fence', 'fence', paint('bricks', 0x381c21)),
  block('stone_button', 'button', paint('rock', 0x858585)),
  block('stone_pressure_plate', 'plate', paint('rock', 0x858585)),
  block('ladder', 'ladder', paint('ladder', 0x94743f)),
  block('chain', 'rod', paint('speckles', 0x3b4252), { properties: { ...AXIS, ...WET } }),
  block('lightning_rod', 'rod', paint('plain', 0xc36d50), {
    properties: { ...POINTS_UP, powered: OFF, ...WET },
  }),
  block('chest', 'chest', paint('panel', 0xa8762c)),
  block('flower_pot', 'pot', paint('plain', 0x82473a)),
  block('bookshelf', 'cube', paint('books', OAK), { end: paint('planks', OAK) }),
  cube('crafting_table', 'panel', 0x8f6a3e, { end: paint('tiles', 0xa5713f) }),
  cube('furnace', 'chiseled', 0x727272, { properties: { ...FACING, lit: OFF } }),
  cube('barrel', 'grain', 0x76562f, {
    end: paint('rings', 0x89663b, 0x454548),
    properties: { facing: ANY_WAY, open: OFF },
  }),
  cube('hay_block', 'grain', 0xc4a226, { end: paint('speckles', 0xc4a226), properties: AXIS }),
  cube('bone_block', 'grain', 0xe3dfcc, { properties: AXIS }),
  cube('bamboo_block', 'grain', 0x80913b, { properties: AXIS }),
  cube('quartz_pillar', 'grain', 0xebe6df, { properties: AXIS }),
  cube('purpur_pillar', 'grain', 0xac82ac, { properties: AXIS }),
  cube('iron_block', 'polished', IRON),
  cube('gold_block', 'polished', 0xf7d140),
  cube('diamond_block', 'polished', 0x66ebe2),
  cube('emerald_block', 'polished', 0x2dcb5b),
  cube('netherite_block', 'polished', 0x443e41),
  cube('lapis_block', 'speckles', 0x21458f),
  cube('redstone_block', 'chiseled', 0xb21b08),
  cube('coal_block', 'rock', 0x141414),
  cube('amethyst_block', 'cobble', 0x8763c0),
  cube('honeycomb_block', 'tiles', 0xe69620),
]

const LIGHTS = [
  cube('glowstone', 'cobble', 0xe9b455),
  cube('sea_lantern', 'chiseled', 0xc9ebe3),
  cube('shroomlight', 'cobble', 0xf9a050),
  cube('ochre_froglight', 'polished', 0xf8ecbc, { properties: AXIS }),
  cube('magma_block', 'cobble', 0xa8481c),
  cube('lava', 'rock', 0xf5741a, { properties: { level: numbers(0, 15) } }),
  cube('jack_o_lantern', 'grain', 0xf0a030, { properties: FACING }),
  cube('redstone_lamp', 'glazed', 0xc98d4e, { properties: { lit: OFF } }),
  block('end_rod', 'rod', paint('plain', 0xfff6ea), { properties: POINTS_UP }),
  ...Object.entries({ '': FLAME, soul_: SOUL_FLAME }).flatMap(([kind, color]) => [
    block(`${kind}torch`, 'torch', paint('sand', color)),
    block(`${kind}wall_torch`, 'wallTorch', paint('sand', color)),
    block(`${kind}lantern`, 'lantern', paint('sand', color)),
    block(`${kind}campfire`, 'campfire', paint('speckles', color)),
  ]),
].map((light) => ({ ...light, glows: true }))

const FLOWERS = {
  dandelion: 0xfbdc3a,
  poppy: 0xe0322b,
  blue_orchid: 0x35b4f0,
  allium: 0xbb7ceb,
  azure_bluet: 0xe6ebf2,
  red_tulip: 0xd8352a,
  orange_tulip: 0xf08c28,
  white_tulip: 0xf2f2f2,
  pink_tulip: 0xf0bcdc,
  oxeye_daisy: 0xf6f4e4,
  cornflower: 0x4f72e8,
  lily_of_the_valley: 0xfafafa,
}

const TALL_FLOWERS = { sunflower: 0xf8cc2a, lilac: 0xc994d0, rose_bush: 0xd0261f, peony: 0xe8b8ee }

const PLANTS = [
  ...Object.entries(FLOWERS).map(([id, color]) => block(id, 'plant', paint('flower', color, STEM))),
  ...Object.entries(TALL_FLOWERS).map(([id, color]) =>
    block(id, 'tallPlant', paint('bush', STEM, color)),
  ),
  block('short_grass', 'plant', paint('blades', GRASS)),
  block('fern', 'plant', paint('bush', STEM)),
  block('dead_bush', 'plant', paint('blades', 0x7a5529)),
  block('tall_grass', 'tallPlant', paint('blades', GRASS)),
  block('large_fern', 'tallPlant', paint('bush', STEM)),
  block('red_mushroom', 'plant', paint('flower', 0xd63a36, 0xdccfb4)),
  block('brown_mushroom', 'plant', paint('flower', 0x9a755a, 0xdccfb4)),
  block('wheat', 'plant', paint('blades', 0xcdb04a), { properties: { age: numbers(0, 7) } }),
  block('sugar_cane', 'plant', paint('bars', 0x92c262), { properties: { age: numbers(0, 15) } }),
  block('bamboo', 'rod', paint('strata', 0x62921e), {
    properties: { age: numbers(0, 1), leaves: ['none', 'small', 'large'], stage: numbers(0, 1) },
  }),
  block('vine', 'vine', paint('bush', 0x3f7d28)),
  block('lily_pad', 'carpet', paint('pad', 0x35893a)),
  block('moss_carpet', 'carpet', paint('speckles', 0x5c7a2e)),
  block('azalea_leaves', 'leaves', paint('leaves', 0x5f8a2f)),
  block('flowering_azalea_leaves', 'leaves', paint('leaves', 0x5f8a2f, 0xd982dc)),
  cube('cactus', 'bark', 0x57812b, { properties: { age: numbers(0, 15) } }),
  cube('pumpkin', 'grain', 0xd07a1a, { end: paint('rings', 0xd07a1a) }),
  cube('melon', 'bark', 0x72931f),
]

/** The blocks that belong to no family. */
export const SINGLES: Block[] = [
  block('air', 'air', paint('plain', 0xffffff)),
  ...GROUND,
  ...CRAFTED,
  ...LIGHTS,
  ...PLANTS,
]
