// Words that tell what a request, a page or an overlay is for. English, Korean and Chinese.

/** Requests whose failure a page does not show: analytics, ads, error reporting. */
export const BYSTANDER =
  /analytics|telemetry|metrics|beacon|gtag|googletagmanager|doubleclick|sentry|hotjar|segment\.|mixpanel|favicon|[\s/.](ads?|collect|pixel|rum|stats|track(er|ing)?|logs?)(?:$|\.)/i;

export const ERROR_TEXT =
  /something went wrong|internal server error|(application|unexpected|fatal|server|runtime) error|an error (has )?occurred|exception|traceback|\b(could ?n[o']t|cannot|unable to|failed to) \w+|\bfailed\b|^(error|oops)\b|not found|오류|실패|错误|出错|失败/i;

export const STILL_LOADING = /\bloading\b|please wait|로딩|불러오는|加载/i;

export const SIGN_IN = /(log|sign)[-_ ]?(in|on)\b|\/(auth|sso|oauth2?)\b|session (has )?expired|로그인|登录/i;

export const INTERRUPTION =
  /cookie|consent|privacy|gdpr|newsletter|survey|feedback|what.s new|welcome|tour|announc|promo|offer|discount|sale\b|terms|쿠키|동의|同意|隐私|订阅/i;

export const DISMISSES =
  /accept|agree|allow|got it|\bok(ay)?\b|close|dismiss|no,? thanks|not now|later|skip|reject|decline|continue|understand|^[×✕✖x]$|동의|닫기|확인|同意|接受|关闭|知道了/i;

/** Pages that a server shows when no app is behind it. */
export const STOCK_PAGE =
  /^(welcome to nginx|apache2? .*(default|test) page|it works!?$|index of \/|directory listing for|iis windows|apache tomcat|caddy works|grafana$|.*\[jenkins\]$)/i;
