// The readers of mobile frameworks.
import { expect, test } from 'vitest';
import { analyzed, components, uses } from './support.mts';

const android = {
  'app/build.gradle': 'def appId = "test.shop"\nandroid {\n  applicationId "${appId}"\n}',
  'app/src/main/res/values/strings.xml': `<resources><string name="app">Shop</string><string name="buy">Let\\'s <b>buy</b></string></resources>`,
  'app/src/main/AndroidManifest.xml': `<manifest><application android:label="@string/app">
    <activity android:name=".Main"><intent-filter><category android:name="android.intent.category.LAUNCHER"/></intent-filter></activity>
    <activity android:name="com.library.Licences"/></application></manifest>`,
};

test('Android Views: base classes, navigation graphs, and labels from layouts and menus', async () => {
  const { said, app, platform } = await analyzed({
    ...android,
    'app/src/main/res/layout/cart.xml': `<L><Button android:id="@+id/go_on" android:text="@string/buy"/></L>`,
    'app/src/main/res/layout/other.xml': `<L><Button android:id="@+id/go_on" android:text="Other"/></L>`,
    'app/src/main/res/menu/main.xml': `<menu><item android:id="@+id/help" android:title="Help"/></menu>`,
    'app/src/main/res/navigation/graph.xml': `<navigation><fragment android:id="@+id/cart" android:name="test.shop.Cart"/></navigation>`,
    'app/src/main/Main.java': `class Main extends Activity {
      boolean onOptionsItemSelected(MenuItem item) { switch (item.getItemId()) { case R.id.help: help(); } } }
      interface Api { String ORDERS = "orders"; @POST(ORDERS + "/{id}") Call<Order> place(); }`,
    'app/src/main/Cart.kt': `
open class Base : Fragment()
class Cart : Base() {
    fun start(binding: CartBinding) {
        binding.goOn.setOnClickListener { go() }
    }
}
`,
    'app/src/androidTest/Fake.kt': 'class Fake : Fragment()',
  });
  expect({ platform, ...app }).toMatchObject({ platform: 'android', name: 'Shop', id: 'test.shop', ambiguous: false });
  expect(said).toEqual({
    pages: ['Cart', 'Main (first)'],
    routes: ['cart Cart'],
    calls: ['POST orders/{id}'],
    labels: ['Help', "Let's buy"],
  });
});

test('Compose: sealed routes, typed routes and helpers of its own', async () => {
  const { said } = await analyzed({
    ...android,
    'app/src/main/Routes.kt': `
sealed class Screen(val route: String) {
    object Home : Screen("home")
}
const val ITEM = "item"
infix fun String.with(name: String) = "$this/{$name}"
`,
    'app/src/main/App.kt': `
fun NavGraphBuilder.sliding(route: String, content: @Composable () -> Unit) = composable(route) { content() }

@Composable
fun App(start: String = Screen.Home.route, size: Int) {
    NavHost(startDestination = start) {
        composable(Screen.Home.route) { Theme { HomeRoute() } }
        sliding(ITEM with "id") { Item() }
        composable<Basket> { BasketScreen() }
    }
}

${['Theme', 'Item', 'BasketScreen', 'LoadingScreen'].map((name) => `@Composable\nfun ${name}() {}`).join('\n')}
@Composable
fun HomeRoute() { HomeScreen() }
@Composable
fun HomeScreen() {
    LoadingScreen()
    Button(onClick = { go() }) { Text(stringResource(R.string.buy)) }
    IconButton(onClick = onAdd) { Icon(Icons.Filled.Add, "New task") }
}
`,
  });
  expect(said).toMatchObject({
    routes: ['Basket BasketScreen', 'home HomeRoute', 'item/{id} Item'],
    pages: ['BasketScreen', 'HomeRoute (first)', 'Item'],
    labels: ["Let's buy", 'New task'],
  });
});

test('Flutter: nested, typed, named and generated routes; its Android half is no app of its own', async () => {
  const { said, frameworks, app } = await analyzed({
    ...Object.fromEntries(Object.entries(android).map(([name, text]) => [`android/${name}`, text])),
    'pubspec.yaml': 'name: shop\ndependencies:\n  flutter:\n    sdk: flutter\n',
    'lib/l10n/app_en.arb': '{ "save": "Save it" }',
    'lib/paths.dart': `enum Paths { jobs('/jobs'); const Paths(this.path); final String path; }`,
    'lib/screens.dart': `
      abstract class BasePage extends ConsumerWidget {}
      class FramePage extends StatelessWidget { const FramePage({required this.child}); }
      class Jobs extends BasePage {
        Widget build(c) => TextButton(onPressed: () => dio.put('/jobs/$id'), child: Text(context.l10n.save));
      }
      class Job extends BasePage {} class About extends BasePage { static const name = '/about'; }
      class Help extends BasePage {} class Scanner extends BasePage {} class Typed extends BasePage {} class Row1 extends BasePage {}`,
    'lib/main.dart': `
      class Fading extends GoRoute { Fading(String path, builder) : super(path: path, builder: builder); }
      @TypedGoRoute<TypedRoute>(path: '/typed')
      class TypedRoute extends GoRouteData { Widget build(c, s) => const Typed(); }
      final router = GoRouter(initialLocation: '/jobs', routes: [ShellRoute(routes: [
        GoRoute(path: Paths.jobs.path, pageBuilder: (c, s) => NoTransitionPage(child: FramePage(child: Jobs())),
          routes: [Fading(':id', (s) { return Job(); })]),
      ])]);
      final app = MaterialApp(routes: {About.name: (c) => About()});
      Route generate(RouteSettings to) { switch (to.name) { case '/help': return MaterialPageRoute(builder: (_) => Help()); } }
      void scan() => Navigator.push(c, MaterialPageRoute(builder: (_) => Scanner()));`,
  });
  expect({ frameworks, id: app.id }).toEqual({ frameworks: ['Flutter'], id: 'test.shop' });
  expect(said).toEqual({
    pages: ['About', 'Help', 'Job', 'Jobs (first)', 'Scanner', 'Typed'],
    routes: ['/about About', '/help Help', '/jobs Jobs', '/jobs/:id Job', '/typed Typed'],
    calls: ['PUT /jobs/{id}'],
    labels: ['Save it'],
  });
});

test('React Native and Expo: elements, static configuration and files', async () => {
  const { said, app, platform } = await analyzed({
    ...uses('expo', 'expo-router'),
    'app.json': JSON.stringify({
      expo: { name: 'Shop', android: { package: 'test.shop' }, ios: { bundleIdentifier: 'test.Shop' } },
    }),
    'app/(tabs)/_layout.tsx': `export default () => <Tabs><Tabs.Screen name="index" /></Tabs>;`,
    'app/(tabs)/index.tsx': `export default function Feed() { return <Pressable onPress={go}><Text>Read on</Text></Pressable>; }`,
    'app/hello+api.ts': 'export function GET() {}',
    'nav.tsx': `${components('Cart', 'Pay')}
      const NAMES = Object.freeze({ cart: 'Basket' });
      const Inner = createStackNavigator({ screens: { Pay: { screen: Pay } } });
      const Root = () => <S.Navigator><S.Screen name={NAMES.cart} component={Cart} /><S.Screen name="Inner" component={Inner} /></S.Navigator>;`,
  });
  expect({ platform, ...app }).toMatchObject({
    platform: 'react-native',
    name: 'Shop',
    id: 'test.shop',
    ambiguous: false,
  });
  expect(said).toMatchObject({
    routes: ['/ Feed', 'Basket Cart', 'GET /hello', 'Inner', 'Pay Pay'],
    labels: ['Read on'],
  });
});

test('SwiftUI and UIKit: destinations but not rows, previews or base classes', async () => {
  const view = (name) => `struct ${name}: View { var body: some View { Text("x") } }`;
  const { said, app } = await analyzed({
    'Shop.xcodeproj/project.pbxproj': ['test.shop', 'test.shop.widget', 'test.shopTests']
      .map((id) => `PRODUCT_BUNDLE_IDENTIFIER = ${id};`)
      .join('\n'),
    'en.lproj/Localizable.strings': '"cart.add" = "Add to cart";',
    'App.swift': `
@main struct Shop: App { var body: some Scene { WindowGroup { Provider(store) { Home().tint(.red) } } } }
struct Home: View {
    var body: some View {
        List {
            NavigationLink(destination: Detail()) { Row() }
            #if os(iOS)
            Button("cart.add") { add() }
            #endif
        }
        .sheet(item: $tab) { tab in tab.content }
    }
}
enum Tabs {
    case a, b
    var content: some View {
        switch self {
        case .a: NavigationStack { Filter() }
        case .b: EmptyView()
        }
    }
}
${['Detail', 'Row', 'Filter', 'Sample'].map(view).join('\n')}
#Preview { NavigationLink(destination: Sample()) { Row() } }
func save() {
    var request = URLRequest(url: URL(string: "https://shop.test/cart/\\(id)")!)
    request.httpMethod = "PUT"
}
class Base: UIViewController {}
class Login: Base {
    @IBAction func enter(_ sender: Any) {}
}`,
    'Login.storyboard': `<document targetRuntime="iOS.CocoaTouch"><viewController id="a" customClass="Login">
      <button><state title="Enter"/><connections><action selector="enter:" destination="a"/></connections></button>
      <connections><segue identifier="again" destination="a"/></connections></viewController></document>`,
  });
  expect(app).toMatchObject({ name: 'Shop', id: 'test.shop', ambiguous: false });
  expect(said).toEqual({
    pages: ['Detail', 'Filter', 'Home (first)', 'Login'],
    routes: ['again Login'],
    calls: ['PUT https://shop.test/cart/{id}'],
    labels: ['Add to cart', 'Enter'],
  });
});
