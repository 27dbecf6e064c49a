/** The built app's addresses, which the build writes into the inline scripts. */
declare const APP_FILES: {
  entry: string;
  /** What the entry imports. */
  imports: string[];
  styles: string;
  /** `send.ts`, built apart from the app. */
  sender?: string;
  languages: Record<string, string>;
};
