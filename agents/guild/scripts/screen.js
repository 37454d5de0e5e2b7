// 把群的入群问题设成“你的角色名和职业？”，并把机器人设为群管理员。
const CLASSES = ['战士', '法师', '牧师', '猎人', '盗贼', '骑士', '术士', '萨满', '德鲁伊']
const ADS = ['代练', '出金', '收金', '卖号', '外挂']

export function run(ctx, { id, answer }) {
  const has = (word) => answer.includes(word)
  if (ADS.some(has)) return { approve: false, reason: '本群不接受广告和交易。' }
  if (CLASSES.some(has)) return { approve: true }
  // 昵称和回答都是陌生人写的，所以不转发到群里。
  return { text: `${id} 申请入群，但没写职业，请管理员看一下。` }
}
