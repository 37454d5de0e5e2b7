import type { Point } from '../blocks/grid'
import { formatState, readState, withDefaults } from '../blocks/state'
import { ease } from '../render/backdrop'
import { add, type Stand } from '../render/camera'
import type { Pose, Shot } from '../render/film'
import { mix } from '../render/light'
import { connect, facingOf } from '../blocks/connect'
import { PIECES, turn } from '../render/shapes'
import { type Build, forEachCell } from './plot'
import type { Stop, Touch, TourCheck } from './types'

const EYE: Point = [0.5, 1.62, 0.5]
/** Half the side of the cube around the eye that no block may reach into. */
const CAMERA = 0.2
const TOUCHES_SHOWN = 20

const MAX_FRAMES = 64
const FRAME_MS = 100
const PAUSE_MS = 900
/** What one frame covers, unless the tour is too long for that. */
const PACE = { blocks: 0.4, degrees: 6 }

const eyeOf = ({ at }: Stop): Point => add(at, EYE)
const DEGREES = 180 / Math.PI

function standFor([x, y, z]: Point): Stand {
  return { turn: Math.atan2(-x, 0 - z) * DEGREES, rise: Math.atan2(-y, Math.hypot(x, z)) * DEGREES }
}

/** The view from each stop. */
export function posesOf(stops: Stop[]): Pose[] {
  let last: Stand = { turn: 0, rise: 0 }
  return stops.map((stop, index) => {
    const [previous, next] = [stops[index - 1], stops[index + 1]]
    const ahead =
      next && !next.cut ? add(next.at, stop.at, -1) : add(stop.at, (previous ?? stop).at, -1)
    const sight: Point = stop.lookAt
      ? add(add(stop.lookAt, [0.5, 0.5, 0.5]), eyeOf(stop), -1)
      : [ahead[0], 0, ahead[2]]
    const { turn, rise } = standFor(sight)
    // The shorter way round. Straight up or down has no direction of its own.
    const by = sight[0] || sight[2] ? turn - last.turn : 0
    last = { turn: last.turn + by - 360 * Math.round(by / 360), rise }
    return { at: eyeOf(stop), ...last }
  })
}

/** Every frame of the tour. The camera slows down only where it is going to pause. */
export function shotsOf(stops: Stop[]): Shot[] {
  const poses = posesOf(stops)
  const pauses = stops.map(
    ({ lookAt }, index) =>
      Boolean(lookAt) || index === 0 || (stops[index + 1]?.cut ?? index === stops.length - 1),
  )
  const wanted = poses.map((to, index) => {
    const from = poses[index - 1]
    if (!from || stops[index]!.cut) return 0
    const turned = Math.hypot(to.turn - from.turn, to.rise - from.rise)
    return Math.hypot(Math.hypot(...add(to.at, from.at, -1)) / PACE.blocks, turned / PACE.degrees)
  })
  const kept = Math.min(1, (MAX_FRAMES - stops.length) / wanted.reduce((sum, count) => sum + count))

  return poses.flatMap((to, index) => {
    const from = poses[index - 1] ?? to
    const count = Math.floor(wanted[index]! * kept) + 1
    return Array.from({ length: count }, (_, step) => {
      const time = (step + 1) / count
      const share = mix(time, ease(time), pauses[time < 0.5 ? index - 1 : index] ? 0.7 : 0)
      const pause = time === 1 && pauses[index]
      return {
        at: add(from.at, add(to.at, from.at, -1), share),
        turn: mix(from.turn, to.turn, share),
        rise: mix(from.rise, to.rise, share),
        ms: pause ? PAUSE_MS : FRAME_MS,
        pause,
      }
    })
  })
}

/** A visitor opens doors and gates. */
export function withDoorsOpen(build: Build): Build {
  const palette = build.palette.map((text) => {
    const state = readState(text)
    if (!['door', 'gate'].includes(withDefaults(state).block.shape)) return text
    return formatState({ id: state.id, values: { ...state.values, open: 'true' } })
  })
  return { ...build, palette }
}

/** Finds a block that reaches into a box, by its real shape: a slab is half a block. */
function obstacles(build: Build) {
  const grid = connect(withDoorsOpen(build))
  const shapes = grid.palette.map((text) => {
    const placed = withDefaults(readState(text))
    return PIECES[placed.block.shape](placed.values).map((piece) => turn(piece, facingOf(placed)))
  })
  return (low: Point, high: Point) => {
    let found: Omit<Touch, 'where'> | undefined
    const box = { from: low.map(Math.floor) as Point, to: high.map(Math.floor) as Point }
    forEachCell(grid, box, (index, ...at) => {
      const touches = shapes[grid.cells[index]!]!.some(({ from, to }) =>
        at.every(
          (cell, axis) =>
            cell + from[axis]! / 16 < high[axis]! && cell + to[axis]! / 16 > low[axis]!,
        ),
      )
      if (!touches) return
      found ??= {
        at,
        block: build.palette[build.cells[index]!]!,
        part: build.parts[build.owners[index]!]!,
      }
    })
    return found
  }
}

type Obstacles = ReturnType<typeof obstacles>

function touchesOf(stops: Stop[], blockIn: Obstacles): Touch[] {
  const touching = (eye: Point) =>
    blockIn(add(eye, [1, 1, 1], -CAMERA), add(eye, [1, 1, 1], CAMERA))
  return stops.flatMap((stop, index) => {
    const touches: Touch[] = []
    const start = eyeOf(stop.cut ? stop : (stops[index - 1] ?? stop))
    const way = add(eyeOf(stop), start, -1)
    const steps = Math.ceil(Math.hypot(...way) / (CAMERA / 4))
    let before = touching(start)
    for (let step = 1; step < steps; step++) {
      const touch = touching(add(start, way, step / steps))
      if (touch && !before)
        touches.push({ where: `between stops ${index} and ${index + 1}`, ...touch })
      before = touch
    }
    const atStop = touching(eyeOf(stop))
    return atStop ? [...touches, { where: `at stop ${index + 1}`, ...atStop }] : touches
  })
}

function spawnProblem(spawn: Point, blockIn: Obstacles): string | undefined {
  const between = (low: number, high: number) =>
    blockIn(add(spawn, [0.2, low, 0.2]), add(spawn, [0.8, high, 0.8]))
  // A carpet or a slab under the feet is a floor.
  const body = between(0.5, 1.8)
  if (body) return `a player there is inside ${body.block} at [${body.at}]`
  return between(-1, 0.5) ? undefined : 'the build has no block under it'
}

export function checkTour(build: Build): TourCheck {
  const blockIn = obstacles(build)
  const touches = touchesOf(build.tour ?? [], blockIn)
  return {
    stops: build.tour?.length ?? 0,
    touches: touches.slice(0, TOUCHES_SHOWN),
    moreTouches: Math.max(0, touches.length - TOUCHES_SHOWN) || undefined,
    spawnProblem: build.spawn && spawnProblem(build.spawn, blockIn),
  }
}
