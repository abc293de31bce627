import { type CSSVariablesResolver, createTheme, type MantineColorsTuple } from '@mantine/core';
import { words } from '../language/words';

const shades = (list: string) => list.split(' ').map((hex) => `#${hex}`) as unknown as MantineColorsTuple;
const closeButtonProps = { 'aria-label': words.close };

/** Paper, ink and a pine green. Every font is one that the device already has. */
export const theme = createTheme({
  colors: {
    pine: shades('eef6f3 dcede7 b9dccf 9ad1bf 7cc4ae 55ab93 3a9079 2a7c68 1f6b5c 175347'),
    gray: shades('f7f5f0 f0ede6 e8e4db ddd8cd cbc5b8 a8a295 6b665c 57534b 3d3a34 26241f'),
    dark: shades('e4e2dc c2c0b9 a5a49d 7c7d78 414542 343836 272a29 1c1f1e 171918 111312'),
    red: shades('fdf2f0 fbe3df f6c4bc f3a99e ef8e81 e46e5f d65242 c74030 b53426 92281d'),
  },
  primaryColor: 'pine',
  primaryShade: 8,
  black: '#26241f',
  fontFamily: 'system-ui, -apple-system, "Segoe UI", Roboto, "Noto Sans", sans-serif',
  headings: {
    fontFamily: 'Charter, "Bitstream Charter", "Iowan Old Style", "Sitka Text", "Noto Serif", Georgia, serif',
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '1.75rem', lineHeight: '1.25' },
      h2: { fontSize: '1.3rem' },
      h3: { fontSize: '1.125rem' },
      h4: { fontSize: '1rem' },
    },
  },
  defaultRadius: 'md',
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray', size: 'lg' } },
    Badge: { defaultProps: { variant: 'light', tt: 'none', fw: 500 } },
    Drawer: { defaultProps: { closeButtonProps } },
    InputWrapper: { defaultProps: { withAsterisk: false } },
    Menu: { defaultProps: { shadow: 'md', position: 'bottom-end', withInitialFocusPlaceholder: false } },
    Modal: { defaultProps: { closeButtonProps, centered: true, padding: 'lg', radius: 'lg' } },
  },
});

/** Mantine's own muted texts fall short of a contrast of 4.5 to 1. */
export const cssVariables: CSSVariablesResolver = ({ colors: { gray, dark, red } }) => ({
  variables: {},
  light: {
    '--mantine-color-body': '#fffefb',
    '--mantine-color-placeholder': gray[6],
    '--mantine-color-error': red[8],
    '--surface': gray[0],
    '--surface-hover': gray[1],
    '--line': gray[2],
    '--marker': '#fbe7a1',
    '--desk': gray[1],
    // Saturation and lightness, for any hue.
    '--ink-tone': '60% 27%',
    '--tint-tone': '85% 88%',
    '--wash-tone': '45% 93%',
  },
  dark: {
    '--mantine-color-placeholder': dark[2],
    '--mantine-color-error': red[4],
    '--surface': dark[8],
    '--surface-hover': dark[6],
    '--line': dark[5],
    '--marker': '#5c4b14',
    '--desk': dark[9],
    '--ink-tone': '50% 72%',
    '--tint-tone': '35% 23%',
    '--wash-tone': '18% 19%',
  },
});
