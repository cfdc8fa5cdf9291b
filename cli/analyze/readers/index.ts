// Every framework that `analyze` reads.
import { androidViews } from './android-views';
import { compose } from './compose';
import { expoRouter } from './expo-router';
import { express } from './express';
import { flutter } from './flutter';
import { next } from './next';
import { reactNative } from './react-native';
import { reactRouter } from './react-router';
import { swiftUi } from './swiftui';
import { uiKit } from './uikit';
import { vueRouter } from './vue-router';

export const READERS = [
  flutter,
  expoRouter,
  reactNative,
  androidViews,
  compose,
  swiftUi,
  uiKit,
  next,
  reactRouter,
  vueRouter,
  express,
];
