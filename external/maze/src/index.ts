import { type Context, Schema } from 'koishi'
import type { BridgeCall, BridgeDocs } from 'koishi-plugin-agentdir'
import { LRUCache } from 'lru-cache'
import { parsePath, parseSide } from './arguments'
import { type Game, startGame, statusOf, walk } from './game'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { generateMaze } from './maze'

const MAX_GAMES = 1000

const PLAYER_DOCS: BridgeDocs = {
  MoveSequenceV2: {
    signature: `('["north","east"]', '[2,1]'): JSON text`,
    description: 'Walks until a wall or the exit',
  },
  GetPlayerStatus: { signature: '(): JSON text', description: 'Position and free cells each way' },
  NewMaze: { signature: '(): JSON text', description: 'Starts over in a new maze' },
}
const CAPTURE_DOCS: BridgeDocs = {
  CaptureScreenAsync: {
    signature: '(maxWidth, maxHeight): JSON text',
    description: 'The maze as a PNG in base64',
  },
}

export const name = 'agentdir-maze'
export const inject = ['agentdir']

export interface Config {
  size: number
}

export const Config: Schema<Config> = Schema.object({
  size: Schema.natural().min(3).max(20).default(8),
}).i18n({ 'en-US': enUS._config, 'zh-CN': zhCN._config })

const channelOf = ({ channel }: BridgeCall): string => `${channel.platform}:${channel.channelId}`

/** Offers the bridges of PuerTs's maze demo, whose builtins expect every answer as JSON text. */
export function apply(ctx: Context, config: Config): void {
  const games = new LRUCache<string, Game>({ max: MAX_GAMES })

  function newGame(call: BridgeCall): Game {
    const game = startGame(generateMaze(config.size))
    games.set(channelOf(call), game)
    return game
  }

  const gameOf = (call: BridgeCall): Game => games.get(channelOf(call)) ?? newGame(call)

  ctx.agentdir.bridge(
    'LLMAgent.MazePlayerBridge',
    {
      MoveSequenceV2: (call, directionsJson, stepsJson) =>
        JSON.stringify(walk(gameOf(call), parsePath(directionsJson, stepsJson))),
      GetPlayerStatus: (call) => JSON.stringify(statusOf(gameOf(call))),
      NewMaze: (call) => JSON.stringify(statusOf(newGame(call))),
    },
    PLAYER_DOCS,
  )

  ctx.agentdir.bridge(
    'LLMAgent.ScreenCaptureBridge',
    {
      async CaptureScreenAsync(call, maxWidth, maxHeight) {
        const { drawGame } = await import('./picture')
        const side = parseSide(maxWidth, maxHeight)
        const base64 = drawGame(gameOf(call), side).toString('base64')
        return JSON.stringify({ success: true, width: side, height: side, base64 })
      },
    },
    CAPTURE_DOCS,
  )
}
