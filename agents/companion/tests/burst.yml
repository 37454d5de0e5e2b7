name: 一句话分三条发，等说完再回一次
steps:
  - from: alice
    say: ['@bot', '我跟你说', '我科二过了！！']
    model:
      - say: '可以啊！倒库没白练 [sticker: 好耶]'
    expect: { replies: 倒库没白练, sticker: 好耶 }
