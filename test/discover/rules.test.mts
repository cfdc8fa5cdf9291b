// The pure parts of a crawl.
import { expect, test } from 'vitest';
import { dangerOf, dangerOfUrl } from '../../dist/cli/browse/unsafe.js';
import { judgeLinks, kindOf } from '../../dist/cli/discover/links.js';
import { isLasting, partsIn } from '../../dist/cli/discover/outline.js';

test.each([
  ['sign_out', ['Log Out', 'LOGOUT', 'signOut', 'log_out', 'Log me out', '로그 아웃', '退出登录', 'Ｌｏｇｏｕｔ']],
  ['delete', ['Delete', 'btnRemoveAll', 'De\u200blete', 'Delete history', '글 삭제하기', '删除']],
  ['close_account', ['Close my account', '회원 탈퇴', '注销账号']],
  ['order', ['Place your order', '주문하기', '提交订单']],
  ['pay', ['Pay $5', 'Buy now', '결제하기', '立即支付']],
  ['transfer', ['Transfer funds', '송금', '转账']],
  ['send', ['Send', '메시지 보내기', '发送']],
  ['call', ['Call Ada', '전화 걸기', '拨打']],
  [
    undefined,
    ['Orders', 'Blog outline', 'Display', 'Payments', 'Deleted items', 'Purchase history', '결제 내역', 'Log in'],
  ],
])('names that mean %s', (danger, names) => {
  expect(names.map((name) => [name, dangerOf(name)])).toEqual(names.map((name) => [name, danger]));
});

test('a URL is judged by its path, query and route, and not by its host', () => {
  const urls = ['/users/sign_out', '/a.php?do=delete', '/#/logout', '/%EC%82%AD%EC%A0%9C', 'tel:1', '/100%', '/about'];
  const dangers = urls.map((url) => dangerOfUrl(new URL(url, 'https://pay.test')));
  expect(dangers).toEqual(['sign_out', 'delete', 'sign_out', 'delete', 'call', undefined, undefined]);
});

test.each([
  ['/item/1', '/item/2/', true],
  ['/item/1.html', '/item/20.html', true],
  ['/post-1', '/post-2', true],
  ['/u/3f9a1c2e-0b7d/edit', '/u/7c1d55aa-91e0/edit', true],
  ['/list?page=1&a=b', '/list?a=b&page=2&utm_source=x', true],
  ['/#/item/1', '/#/item/2', true],
  ['/item/1', '/item/1/edit', false],
  ['/404.html', '/500.html', false],
  ['/?page=about', '/?page=team', false],
  ['/%EC%86%8C%EA%B0%9C', '/%EB%AC%B8%EC%9D%98', false],
])('%s and %s are one kind of page: %s', (one, other, same) => {
  expect(kindOf(one) === kindOf(other)).toBe(same);
});

test('dates and times do not last', () => {
  const passing = ['At 9:30', 'Jan 4', '2027-01-04', '1월 4일', '3 days ago', 'Good morning, Ada', 'Monday'];
  expect([passing.filter(isLasting), ['Top 10', 'Market 5', 'Chicago'].every(isLasting)]).toEqual([[], true]);
});

test('an ARIA snapshot gives the main headings and the landmarks', () => {
  const snapshot = `- main:\n  - 'heading "It''s: \\"on\\"" [level=1]'\n  - heading "Fine print" [level=5]\n  - searchbox "q"\n- navigation "Top":`;
  expect(partsIn(snapshot)).toEqual([
    { role: 'heading', name: `It's: "on"`, exact: true },
    { role: 'main' },
    { role: 'navigation', name: 'Top', exact: true },
  ]);
});

test('a link whose URL ends in a verb is not followed, and a page about the same thing is', () => {
  const acting = ['/todos/3/toggle', '/cart/clear', '/t/3/done', '/a.php?action=approve', '/?add-to-cart=7'];
  const pages = ['/reset', '/blog/archive', '/markets', '/docs/markdown', '/blog/clear-skies', '/todos/3/edit'];
  const links = [...acting, ...pages].map((path) => ({ href: `http://a.test${path}`, names: ['Go'], markup: '' }));
  expect(judgeLinks(links, 'http://a.test').flatMap(({ path, reason }) => (reason ? path : []))).toEqual(acting);
});
