// Common interface words. Each line is one meaning: its first word stands for the others.

export type Sense = 'assent' | 'deed' | 'turn' | 'qualifier' | 'thing' | 'filler';

export const VOCABULARY: Record<Sense, string> = {
  // Says "go ahead" without saying what with, so it may stand for any deed.
  assent: `
    submit, send, 제출, 보내기, 전송, 提交, 发送, 送出, 送信, envoyer, enviar, senden, absenden
    next, continue, proceed, forward, 다음, 계속, 下一步, 下一页, 继续, 次へ, suivant, continuer, weiter, siguiente, continuar
    ok, okay, yes, confirm, got it, 확인, 确定, 确认, 確定, 確認, confirmer, confirmar, bestätigen
    done, finish, finished, complete, completed, 완료, 完成
    go`,
  // Two different deeds are two different controls.
  deed: `
    save, update, store, 저장, 保存, 儲存, enregistrer, speichern, guardar, salvar
    apply, redeem, 적용, 应用
    pay, buy, purchase, place order, order now, make payment, submit order, confirm order, complete order, submit payment, confirm payment, complete payment, 결제, 구매, 주문하기, 支付, 付款, 购买, 下单, 提交订单, payer, acheter, bezahlen, kaufen, pagar, comprar
    checkout, check out, 结算, 结账
    signin, sign in, log in, login, log on, logon, sign on, 로그인, 登录, 登入, 登陆, ログイン, se connecter, connexion, anmelden, iniciar sesión
    signup, sign up, register, join, create account, create an account, 회원가입, 가입, 注册, 註冊, s'inscrire, registrieren, registrarse
    add, create, new, 추가, 담기, 생성, 만들기, 添加, 加入, 新增, 新建, 创建, 追加, ajouter, hinzufügen, añadir, agregar
    search, find, look up, lookup, 검색, 찾기, 조회, 搜索, 查找, 查询, 搜尋, 検索, rechercher, suchen, buscar
    accept, agree, approve, allow, 동의, 승인, 수락, 同意, 批准, 接受
    publish, post, 게시, 发布
    upload, attach, 업로드, 첨부, 上传
    subscribe, 구독, 订阅
    start, begin, get started, 시작, 开始
    book, reserve, 예약, 预订`,
  // Leads somewhere else than a name without it.
  turn: `
    cancel, abort, never mind, 취소, 取消, キャンセル, annuler, abbrechen, cancelar
    close, dismiss, 닫기, 关闭, 關閉, fermer, schließen, cerrar
    delete, remove, destroy, erase, trash, 삭제, 제거, 删除, 移除, 刪除, 削除, supprimer, löschen, entfernen, eliminar, borrar
    discard, 버리기, 放弃
    clear, reset, 초기화, 지우기, 비우기, 清空, 清除, 重置
    back, previous, prev, return, 이전, 뒤로, 返回, 上一步, 上一页, 戻る, retour, précédent, zurück, atrás, volver, anterior
    skip, 건너뛰기, 跳过
    signout, sign out, log out, logout, log off, sign off, 로그아웃, 退出登录, 退出, 登出, 注销, ログアウト, déconnexion, se déconnecter, abmelden, cerrar sesión
    reject, decline, deny, refuse, 거절, 거부, 반려, 拒绝
    edit, modify, 수정, 편집, 编辑, 修改, modifier, bearbeiten, editar
    copy, duplicate, clone, 복사, 复制
    download, export, 다운로드, 내보내기, 下载, 导出
    import, 가져오기, 导入
    retry, try again, 재시도, 다시 시도, 重试
    refresh, reload, 새로고침, 刷新
    forgot, forgotten, lost, 忘记
    reset password, reset your password, recover password
    help, support, faq, 도움말, 帮助
    hide, collapse, 숨기기, 隐藏
    increase, increment, plus, 增加
    decrease, decrement, minus, 减少
    enable, activate, turn on, 启用
    disable, deactivate, turn off, 禁用
    refund, 환불, 退款
    preview, 미리보기, 预览
    share, 공유, 分享
    print, 인쇄, 打印
    stop, pause, 중지, 停止, 暂停
    exit, quit, leave
    archive
    restore
    undo, revert
    redo
    block
    revoke
    learn
    shopping`,
  // Changes the meaning of any name that gains or loses it.
  qualifier: `
    not, no, never, don't, dont, can't, cannot, without, 안 함, 안함, 않, 없, 아니, 不, 未, 无, 没有
    later, 나중에, 稍后
    draft, 임시, 草稿
    all, everything, 전체, 모두, 全部, 所有
    with, via, using, as, by
    guest, 비회원, 游客
    again, repeat, retype, re-type, re-enter, reenter, confirmation, 재입력, 再次
    first, given
    last, family
    old, current, 현재, 기존, 当前
    billing
    shipping, delivery, 배송, 配送, 收货
    min, minimum
    max, maximum
    up
    down
    other, another, alternate, secondary, backup
    error, failed, failure, invalid, wrong, denied, declined, expired, 오류, 실패, 错误, 失败
    loading, processing, please wait, pending, 로딩, 처리 중, 加载中, 处理中
    unavailable, sold out, out of stock, coming soon, 품절, 售罄, 缺货
    undefined, null, nan, object object`,
  // Two different things are two different controls.
  thing: `
    email, e-mail, email address, e-mail address, mail, 이메일 주소, 이메일, 电子邮件, 电子邮箱, 邮箱地址, 邮箱
    password, passphrase, passwd, pwd, 비밀번호, 암호, 密码, 密碼, mot de passe, passwort, contraseña
    username, user name, user id, 아이디, 사용자 이름, 用户名, 账号
    name, full name, 이름, 성명, 姓名
    phone, telephone, tel, mobile, phone number, mobile number, 전화번호, 휴대폰, 电话, 手机号
    address, street, 주소, 地址
    city, town, 도시, 城市
    country, 국가, 国家
    zip, zip code, postcode, postal code, 우편번호, 邮编
    company, organisation, organization, 회사, 公司
    card, card number, credit card, 카드 번호, 카드번호, 카드, 卡号
    coupon, coupon code, promo, promo code, discount code, voucher, 쿠폰, 优惠券
    quantity, qty, 수량, 数量
    cart, basket, bag, shopping cart, shopping bag, shopping basket, 장바구니, 购物车, panier, warenkorb, carrito
    wishlist, wish list, favourite, favorite, 찜, 收藏
    settings, setting, preferences, options, 설정, 设置, 設定
    profile, 프로필, 个人资料
    account, 계정, 账户
    menu, navigation, toggle navigation, toggle menu, 메뉴, 菜单
    welcome, welcome back, 환영, 欢迎
    home, homepage, 홈, 首页
    todo, to-do, task, 할 일, 任务
    message, 메시지, 消息
    notification, alert, 알림, 通知
    comment, 댓글, 评论
    count, counter
    total, 합계, 总计, 合计`,
  filler: `
    the, a, an, your, my, our, this, it, to, for, of, in, on, and, i, me, please, now, here, today, securely, required, optional
    enter, type, choose, select, pick, click, tap, view, show, see, open, read, go to, changes, item
    지금, 바로, 하기, 하세요, 해주세요, 해 주세요, 합니다, 입력, 보기, 변경사항, 변경 사항, 내용, 을, 를, 에
    立即, 马上, 现在, 请输入, 输入, 请, 查看, 更改, 您的, 我的, 去, 到`,
};

/** Parts of ids and classes that tell how an element is built or styled, and not what it is for. */
export const MARKUP_WORDS =
  `btn button link input field control form txt text box textbox checkbox dropdown icon js qa test
  testid data id el element wrapper container group row col block inline primary secondary default success info warning
  danger light dark lg md sm xs xl fa fas far fw glyphicon bi mdi solid outline flat nav navbar panel pull left right
  float margin bottom top example custom css ng`.split(/\s+/);

/** A name that trades one word of a pair for the other has another meaning. */
export const OPPOSITES = `in:out on:off from:to start:end buy:sell deposit:withdraw ascending:descending asc:desc
  public:private more:less more:fewer before:after left:right source:destination source:target departure:arrival
  origin:destination sender:recipient credit:debit monthly:yearly monthly:annual high:low highest:lowest newest:oldest
  light:dark win:lose play:pause send:receive send:request`
  .split(/\s+/)
  .map((pair) => pair.split(':') as [string, string]);

/** What common icons stand for. */
export const ICON_MEANINGS = new Map(
  `bars:menu hamburger:menu envelope:message comments:message chat:message bell:notification gear:settings gears:settings
  cog:settings cogs:settings pencil:edit pen:edit magnifying:search magnifier:search times:close xmark:close house:home
  left:back right:next person:user`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);

export const ICON_STYLES =
  'caret angle chevron arrow down gray muted alt fab svg lucide feather material icons img'.split(' ');

/** A class or attribute with one of these says what state an element is in, which a test may be there to check. */
export const STATE_WORDS =
  `active selected checked completed complete done open opened closed expanded collapsed disabled
  enabled editing error invalid valid visible hidden show shown current focus focused loading loaded pressed empty
  success failed`.split(/\s+/);
