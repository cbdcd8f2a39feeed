// What the demo's agents do. A scene is named for the task and the kind of mail that starts it.

/** `t` picks the English or the Chinese text, and the rest are an agent's actions. */
export function story({ t, think, edit, team }) {
  const assign = (task, to, title, ...more) => team('assign', '--to', to, '--task', task, '--title', title, ...more);
  const progress = (task, percent, step) => team('progress', '--task', task, '--percent', percent, '--step', step);
  const done = (task, text) => team('done', '--task', task, '--text', text);
  const lock = (task, files, ...more) => team('lock', '--task', task, '--files', files, ...more);
  const set = (path, value) => team('state', 'set', path, value);

  /** A small task: lock, edit, report. */
  const chore = (task, plan, files, change, result) => async () => {
    await think(plan);
    await lock(task, files);
    await progress(task, 40, t('writing', '编写中'));
    await edit(change);
    await done(task, result);
  };

  return {
    async opening() {
      await think(t('The shop needs discount codes. I will split that up.', '商店需要优惠码功能，我来拆分任务。'));
      await assign('T1', 'B', t('Apply a code to the total', '按优惠码计算总价'), '--files', 'src/money.js');
      await assign('T2', 'C', t('Store discount codes', '存储优惠码'));
      await assign('T3', 'A', t('Show the saving in the cart', '在购物车显示优惠'));
      await assign('T4', 'D', t('Test the shipping rules', '测试运费规则'));
      await assign('T5', 'D', t('Document discount codes', '编写优惠码文档'), '--dependencies', 'T1,T2');
      await assign('T6', 'MAIN', t('Sum up the release', '汇总本次发布'), '--dependencies', 'T3,T4,T5');
      const spare = t('Test delivery abroad (dispatch me)', '测试海外配送（请派发我）');
      await team('task', 'create', '--id', 'spare', '--owner', 'D', '--title', spare);
      await set('coordinator.phase', 'building');
    },

    async 'T1 assign'() {
      await think(t('First a helper for percentages, then the rule.', '先写百分比工具函数，再写规则。'));
      await set('backend.api_status', 'in_progress');
      await edit('percent');
      await lock('T1', 'src/api/discount.js,test/discount.test.js');
      await progress('T1', 45, t('the discount rule', '优惠规则'));
      await edit('discount');
      await progress('T1', 80, t('reading it over', '复查'));
    },
    async 'T1 say'() {
      await think(t('Handing it in, so that A can have the file.', '现在提交，好让 A 拿到文件。'));
      await done('T1', t('A code takes its percentage off the total.', '优惠码按百分比抵扣总价。'));
    },
    async 'T1 sent back'() {
      await think(t('The check is right: I left a fraction of a cent.', '检查没错：我漏了不足一分的零头。'));
      await edit('rounding');
      await set('backend.api_status', 'ready');
      await done('T1', t('Savings are rounded to whole cents.', '优惠金额已取整到分。'));
    },

    async 'T2 assign'() {
      await think(t('A table of codes, found in any letter case.', '建一张优惠码表，查找时不区分大小写。'));
      await lock('T2', 'src/db/codes.js,test/codes.test.js');
      await edit('codes');
      await progress('T2', 60, t('testing the lookup', '测试查找'));
      await edit('codes-test');
      await set('database.codes', 'ready');
      await done('T2', t('findCode() looks a code up.', 'findCode() 可查找优惠码。'));
    },

    async 'T3 assign'() {
      await think(t('The cart needs a field for the code.', '购物车需要一个优惠码输入框。'));
      await lock('T3', 'src/web,test/cart.test.js');
      await edit('code-field');
      await progress('T3', 35, t('formatting the saving', '格式化优惠金额'));
      await think(t('The saving needs a new format in money.js.', '优惠金额需要在 money.js 里加一种格式。'));
      await lock('T3', 'src/money.js');
      await lock('T3', 'src/money.js', '--queue');
      await team(
        'report',
        '--task',
        'T3',
        '--text',
        t('B holds money.js. I am in line.', 'B 持有 money.js，我在排队。'),
      );
    },
    async 'T3 report'() {
      await team('say', '--to', 'B', '--task', 'T1', '--text', t('A is waiting for money.js.', 'A 在等 money.js。'));
    },
    async 'T3 granted'() {
      await think(t("The file is mine now, with B's change in it.", '文件归我了，里面已有 B 的改动。'));
      await edit('saving');
      await progress('T3', 75, t('the cart', '购物车'));
      await edit('cart');
      await set('frontend.cart', 'ready');
      await done('T3', t('The cart shows the saving.', '购物车会显示优惠金额。'));
    },

    'T4 assign': chore(
      'T4',
      t('shipping.js has hardly any tests.', 'shipping.js 几乎没有测试。'),
      'test/shipping.test.js',
      'shipping-test',
      t('Free and heavy shipping are tested.', '已测试包邮和超重运费。'),
    ),
    'T5 assign': chore(
      'T5',
      t('The code has landed, so I can describe it.', '代码已合入，可以写文档了。'),
      'docs',
      'guide',
      t('See docs/discounts.md.', '见 docs/discounts.md。'),
    ),
    async 'T6 assign'() {
      await set('coordinator.phase', 'released');
      await think(t('Five tasks passed their checks and are committed.', '五个任务都已通过检查并提交。'));
      await think(t('Your turn: dispatch T7, or press Export CSV.', '轮到你了：派发 T7，或点击“导出 CSV”。'));
      await done('T6', t('Discount codes are in.', '优惠码功能已完成。'));
    },
    'T7 assign': chore(
      'T7',
      t('Two branches of deliveryDays() are untested.', 'deliveryDays() 还有两个分支没测。'),
      'test/abroad.test.js',
      'abroad',
      t('Delivery abroad is tested.', '已测试海外配送。'),
    ),
  };
}
