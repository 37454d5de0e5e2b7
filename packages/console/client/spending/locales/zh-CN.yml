tab: 花费
period: 时段
today: 今天
days: '{count} 天'
total: 合计
hint: 与预算所依据的数字一致，按你设置的价格计算。日期按各智能体的时区划分，不同货币不作换算。≈ 表示估算。
by:
  agent: 按智能体
  channel: 按群或私聊
  member: 按成员
rest:
  agent: 已不存在的智能体
  channel: 不属于任何频道（如建立索引），或记录中已没有该频道
  member: 不属于任何成员（如定时任务），或记录中已没有该成员
none: 没有花费。
tokens: '{count} token'
no-price: 该模型未设置价格
partly-priced: '{tokens}，其中 {count} 没有价格'
share: 已用 {limit} 的 {percent}%
reached: 已达到 {limit} 的预算
