tab: 文件
files: 文件
loading: 加载中…
pick: 选择一个文件开始编辑。
no-files: 没有文件
filter: 查找文件
more: 还有 {count} 项，请通过搜索查找。
new-file: 新建文件
new-folder: 新建文件夹
rename-path: 重命名 {path}
download: 下载
download-path: 下载 {path}
remove-path: 删除 {path}
remove: 删除
removed: 已删除 {path}
undo: 撤销
path: 路径
path-hint: 智能体文件夹内的路径，缺少的文件夹会自动创建。
ok: 确定
cancel: 取消
save: 保存
discard: 放弃修改
saved: 已保存
unsaved: 未保存
not-utf8: 此文件使用 GBK、UTF-16 等编码。保存时会转为 UTF-8，原文件会留在回收站。
storage-full: 浏览器已没有空间暂存这份草稿，请在页面刷新前保存。
closed:
  missing: 找不到这个文件，它可能已被移动或删除。
  binary: 此文件不是文本，或编码无法识别，不能在这里编辑。
  too-large: 此文件太大，不能在这里编辑。
conflict:
  changed: 你编辑期间，此文件在别处被修改了。可以在你的版本中手动合并；无论选哪一份，另一份都会留在“历史版本”中。
  deleted: 你编辑期间，此文件被删除或移走了。你写的内容还在。
  not-text: 此文件已被替换成无法在这里编辑的内容。放弃修改后，你写的内容会留在“历史版本”中。
  mine: 你的版本
  theirs: 磁盘上的版本
  keep-mine: 保存我的版本
  take-disk: 使用磁盘版本
  create: 重新创建
picture:
  broken: 无法显示这张图片，它可能已损坏，或实际格式与扩展名不符。
versions:
  title: 历史版本
  hint: 每个文本文件保留最近 20 个版本，每个智能体合计不超过 32 MiB。恢复时，当前内容也会被保留。
  none: 这个文件还没有历史版本。
  saved: '{time} · 在这里保存'
  disk: '{time} · 被覆盖前的磁盘内容'
  discarded: '{time} · 未保存的草稿'
  current: '{label}（与磁盘上一致）'
  mine: 当前内容
  theirs: 所选版本
  restore: 恢复此版本
  kept: 你写的内容已留在“历史版本”中。
serving:
  latest: 智能体已加载，但有以下问题
  earlier: 当前文件无法加载，仍在使用上一个正常的版本，但机器人重启后它就会停止。
  none: 修复以下错误后，智能体才能启动。
remove-agent: 删除智能体
remove-agent-question: 要把“{agent}”移入回收站吗？在恢复它或改绑其他智能体之前，它的频道不会再有回复。
agent-removed: 已删除“{agent}”，可在“已删除的智能体”中恢复。
trash:
  title: 回收站
  agents: 已删除的智能体
  hint: 项目保留 30 天；回收站满了会提前清理。
  empty: 回收站是空的。
  restore: 恢复
  deleted: 删除于 {time}
  replaced: 旧版本，于 {time} 被覆盖
