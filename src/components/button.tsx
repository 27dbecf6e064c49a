import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactElement } from 'react';
import { Link, type LinkProps } from 'react-router-dom';

const LOOKS = {
  main: 'min-h-14 bg-accent text-lg text-on-accent hover:bg-accent-deep',
  plain: 'min-h-12 border border-edge bg-card hover:bg-well',
  quiet: 'min-h-12 text-accent hover:bg-accent-wash',
  danger: 'min-h-12 bg-bad-wash text-bad',
};
export type Look = keyof typeof LOOKS;

export function buttonClass(look: Look): string {
  return `flex items-center justify-center gap-2 rounded-2xl px-4 py-2 text-center font-semibold transition-colors disabled:opacity-60 ${LOOKS[look]}`;
}

interface ButtonProps extends ComponentProps<'button'> {
  look?: Look;
  icon?: LucideIcon;
}

export function Button({
  look = 'plain',
  icon: Icon,
  className = '',
  children,
  ...rest
}: ButtonProps): ReactElement {
  return (
    <button type="button" className={`${buttonClass(look)} ${className}`} {...rest}>
      {Icon && <Icon className="size-5 shrink-0" />}
      {children}
    </button>
  );
}

type ButtonLinkProps = Omit<LinkProps, 'className'> & Pick<ButtonProps, 'look' | 'icon'>;

/** A link that looks like a button. */
export function ButtonLink({
  look = 'plain',
  icon: Icon,
  children,
  ...link
}: ButtonLinkProps): ReactElement {
  return (
    <Link className={buttonClass(look)} {...link}>
      {Icon && <Icon className="size-5 shrink-0" />}
      {children}
    </Link>
  );
}
