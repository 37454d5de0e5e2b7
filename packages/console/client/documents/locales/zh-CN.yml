tab: 文档
hint: 智能体会搜索 knowledge 文件夹中的文件，如 Markdown、PDF、Word 和 Excel。把文件拖到这里即可添加。
stale: 智能体的文件无法加载，新文档不会列出，也不会被搜索。请先在“文件”中修复错误。
reading: 正在读取…
none: 还没有文档。
read: 可搜索的文本 {size}
unread: 没有可搜索的内容
show: 查看读到的内容
cut: 这里只显示开头部分，搜索时会用到全文。
more: 显示更多（还有 {count} 项）
search:
  title: 试试搜索
  hint: 看看智能体用这些关键词能找到哪些段落。这里不使用语义搜索，不产生费用。
  start: 搜索
  weak: 相关度低
  nothing: 没有找到。请试试文档中使用的词。
