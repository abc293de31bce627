import { Image, Volume2 } from 'lucide-react';
import { Component, type ComponentProps, createContext, lazy, memo, type ReactNode, Suspense, use } from 'react';
import Markdown, { type Components, type ExtraProps, type Options } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import css from './CardText.module.css';
import { t } from './messages';
import { cardSyntax } from './syntax';

const Formula = lazy(() => import('./Formula'));

/** Markdown is parsed in more than linear time, so a text beyond any real card's length is shown as typed. */
const LONGEST_MARKDOWN = 20_000;
/** Enough to fill a row even where most of it is the addresses of links. */
const BRIEF_LENGTH = 1000;

const isMedia = (url = '') => /^\/api\/v1\/media\/[0-9a-f]+$/.test(url);
const Source = createContext({ text: '', brief: false });

function Code({ node, className, children }: ComponentProps<'code'> & ExtraProps) {
  const { text, brief } = use(Source);
  const plain = <code>{children}</code>;
  if (!className?.includes('language-math')) return plain;
  const display = !className.includes('math-inline') || text.startsWith('$$', node?.position?.start.offset);
  return (
    <Suspense fallback={plain}>
      <Formula tex={String(children ?? '')} display={display && !brief} />
    </Suspense>
  );
}

function Anchor({ href, children }: ComponentProps<'a'>) {
  if (!href || href.startsWith('#')) return children;
  if (isMedia(href)) {
    const name = typeof children === 'string' ? children : t.sound;
    const Player = /\.(mp4|webm|mov|mkv|ogv)$/i.test(name) ? 'video' : 'audio';
    return <Player controls preload="metadata" src={href} aria-label={name} />;
  }
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

/** Fetching an image from another site would tell that site when the card is studied. */
function Picture({ src, alt }: ComponentProps<'img'>) {
  if (isMedia(src)) return <img src={src} alt={alt || t.image} />;
  return <Anchor href={src}>{alt ? `${t.remoteImage}: ${alt}` : t.remoteImage}</Anchor>;
}

const FULL: Components = {
  code: Code,
  a: Anchor,
  img: Picture,
  input: ({ checked }) => <input type="checkbox" checked={checked} disabled aria-label={t.task} />,
};

const BRIEF: Options = {
  allowedElements: ['a', 'img', 'code', 'em', 'strong', 'del', 'td', 'th'],
  unwrapDisallowed: true,
  components: {
    code: Code,
    a: ({ href, children }) => (isMedia(href) ? <Volume2 size="1em" role="img" aria-label={t.sound} /> : children),
    img: ({ alt }) => <Image size="1em" role="img" aria-label={alt || t.image} />,
    td: ({ children }) => <>{children} </>,
    th: ({ children }) => <>{children} </>,
  },
};

/** Quotes nested thousands deep overflow the parser's stack. One such card must not take the page with it. */
class OrAsTyped extends Component<{ text: string; children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError = () => ({ failed: true });

  override render() {
    const { text, children } = this.props;
    return this.state.failed || text.length > LONGEST_MARKDOWN ? <span className={css.typed}>{text}</span> : children;
  }
}

/** A side of a card. `brief` gives its start as running text with nothing to click, for a row of a list. */
export const CardText = memo(({ text: whole, brief = false }: { text: string; brief?: boolean }) => {
  const text = brief ? whole.slice(0, BRIEF_LENGTH) : whole;
  const Wrapper = brief ? 'span' : 'div';
  return (
    <Wrapper className={brief ? css.brief : css.text}>
      <OrAsTyped text={text}>
        <Source value={{ text, brief }}>
          <Markdown remarkPlugins={[remarkGfm, cardSyntax]} components={FULL} {...(brief && BRIEF)}>
            {text}
          </Markdown>
        </Source>
      </OrAsTyped>
    </Wrapper>
  );
});
