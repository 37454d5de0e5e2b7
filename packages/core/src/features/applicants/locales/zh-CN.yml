agentdir:
  log:
    applicants:
      tries: '{id} 加入 {channel} 的申请留给人工处理：一天内已审核过此人 {limit} 次'
      rate: '{id} 加入 {channel} 的申请留给人工处理：一小时内已审核 {limit} 条（per_hour）'
      refused: 无法处理加入 {channel} 的申请：{reason}
