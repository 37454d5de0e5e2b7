_errors:
  broken: '{file} 的写法有错误，因此没有保存。请先在“文件”中改正。'
  unreadable: '{file} 不是文本文件，或者太大。请在“文件”中替换或删除它。'
  too-large: 这些设置会使 {file} 过大，因此没有保存。
  busy: 另一个程序正在不断修改设置文件，因此没有保存。请重试。
  not-served: '{agent} 已不在该频道中回答。'
  bad-changes: 修改须是一个对象，最多包含 100 项设置。
  bad-change: 此处不能把“{key}”设为这个值。
