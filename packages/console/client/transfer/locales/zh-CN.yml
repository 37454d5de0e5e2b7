upload: 上传
choose-files: 选择文件
choose-folder: 选择文件夹
limits: 也可以直接拖到这里。每次最多 {count} 个文件，每个不超过 {size}。
into: 上传到文件夹（供智能体搜索的文档请放在 knowledge）
top: 智能体的根目录
chosen: 已选 {count} 项，共 {size}：{names}
hidden: 以点开头的名称和 node_modules 不会上传：{names}
too-many: 文件超过了 {count} 个，请分批上传。
too-large: 超过了 {size}。
taken: 有 {count} 项已存在：{names}
choices:
  replace: 替换
  keep-both: 都保留
  skip: 跳过
replace-hint: 被替换的文本会留在“历史版本”中，其他文件会放入回收站。
start: 开始上传
sending: 正在上传 {path}
ended: 共 {total} 项，已上传 {count} 项。
failure: '{path}：{reason}'
unfinished: 上传中断了：共 {total} 个文件，已完成 {count} 个，没有留下残缺的文件。请重新上传，并跳过已存在的。
downloading: 正在下载 {path}：{percent}%
