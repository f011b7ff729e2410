const words = (list: string): ReadonlySet<string> => new Set(list.trim().split(/\s+/));
const anyOf = (list: string): string => [...words(list)].sort((a, b) => b.length - a.length).join("|");

/** Verbs that set a task. */
export const TASK_VERBS = words(`
  add analyse analyze audit benchmark build bump change clean compare configure convert copy create debug delete deploy
  design diagnose document drop explain extract fix generate handle implement improve install integrate investigate
  merge migrate move optimise optimize port profile propose refactor refactored remove rename replace reproduce
  research resolve restructure review rewrite simplify speed split summarise summarize support switch tackle translate
  untangle update upgrade write
`);

/** Words that point back at something said before, so that their sentence does not stand alone. */
export const BACK_REFERENCES = words(
  "it its that thats this these those them they same too again other else",
);

/** Words that name no subject: grammar, courtesy, steering, routine chores, and nouns that fit any task. */
export const EMPTY_WORDS = words(`
  a about actually after again ah ahead all already alright also always am amazing an and another any anything approach
  are arent as at attempt awesome back bad basically be because been before being better bit both btw but by bye can
  cant carry check cheers commit commited commits committed continue cool correct could did didnt do does doesnt doing
  done dont each either else even ever everything exactly excellent feel fine finish first for from full fully further
  get give go goes going gonna good got great guess had has have havent he hello help here hey hi hm hmm hope how i id
  idea if ill im in instead into is isnt it its ive just keep kind know last later leave let lets lgtm like look looks
  lot lots make makes many may maybe me mean might more much must my need needs never next nice no nope not nothing now
  of off oh ok okay on once one only oops or other our out over perfect please pls plz possibly probably proceed push
  quite read ready really remember rest resume retry right run said same say see seems sense she should so some
  something sorry sounds start still stop stuff such suppose sure take tell than thank thanks that thats the their them
  then there theres these they thing things think this those though thx to too try two undo up us use very wait want
  was way we well were weve what whatever whats when where which while who why will with work working works would wow
  wrong wtf yeah yep yes yet yo you youre your
  analysis big bug bugs cause code deep entire error errors existing failing fails file files new old option plan
  problem provide root second step steps task test tests third whole
  weiter weitermachen mach ja nein danke bitte gut oui non merci continuer continuez vas-y daccord sí si sigue continúa
  continua continuar gracias vale adelante por favor sim obrigado grazie да нет дальше продолжай продолжи продолжить
  спасибо хорошо ок давай
`);

/** The same for Chinese, Japanese and Korean, where words are not set apart by spaces. */
export const EMPTY_CJK = new RegExp(
  anyOf(`
    继续 繼續 接着 接著 好的 好 可以 行 是的 是 对 對 嗯 哦 谢谢 謝謝 多谢 辛苦 收到 明白 没问题 沒問題 没错 不错 不对 不行 不 很
    太棒 请 請 麻烦 帮我 幫我 一下 下一步 开始 開始 执行 執行 提交 重试 再试 试试 一次 再 还是 还 就 这样 這樣 这个 這個 那个 那 这
    你 我 吧 吗 嗎 呢 啊 呀 了 的 做 干 来 看看 然后 现在 完成
    続けて 続き 続行 つづけて 進めて お願いします お願い おねがい ください ありがとうございます ありがとう はい いいえ うん 了解
    いいね いい 大丈夫 もう一度 それで それ これ どうぞ です ます して 次 を ね よ
    계속 진행 해주세요 해줘 하세요 주세요 감사합니다 고마워요 고마워 좋아요 좋아 알겠어 아니요 아니 다시 다음 네 응 해
  `),
  "gu",
);

/** Verbs that set a task, in those languages. */
export const TASK_CJK = new RegExp(anyOf(`
  修 改 加 删 刪 写 寫 实现 實現 重构 重構 优化 優化 调试 排查 迁移 升级 翻译 部署 设计 分析 解释 生成 创建 整理 总结
  直し 実装 作成 作っ 削除 変更 調査 書い 수정 고쳐 추가 구현 삭제 만들 작성 변경
`));

/** Back references in those languages. */
export const BACK_REFERENCE_CJK = /这个|這個|那个|那個|它|也|同样|それ|これ|그거|이거/;

/** Words at the start of a request that only lead up to it. */
export const LEAD_IN = new RegExp(
  `^(?:(?:ok(?:ay)?|alright|so+|well|now|then|next|and|but|also|btw|hey|thanks|actually|basically|please|pls|` +
    `how about(?: you)?|(?:can|could|would|will) (?:you|we)|let['’]?s|` +
    `(?:i|we) (?:actually |now )?(?:want|need|would like|have)(?: you)? to|i['’]d like(?: you)? to|help me(?: to)?|` +
    `i (?:would )?(?:think|feel like)(?: that)?|(?:new|different|another|unrelated) (?:topic|task|question))(?:[\\s,:!]+|$)|` +
    `(?:好的|谢谢|另外|现在|接下来|然后|请你?|請你?|麻烦你?|帮我|幫我|能不能|はい|では|次に)[\\s，,、]*)+`,
  "i",
);
