import { liveThrough, SET_UPS } from './conversation'
import { EVERY_FEATURE, MAIN_SERVICES } from './every-feature'

for (const [name, start] of Object.entries(SET_UPS)) {
  if (MAIN_SERVICES.includes(name)) continue
  describe(`the service ${name}`, () => {
    it('answers every member for an agent with every feature', async () => {
      await liveThrough(await start(), 'all', EVERY_FEATURE)
    })
  })
}
