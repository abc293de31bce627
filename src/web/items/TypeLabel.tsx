import { ITEM_ICONS, type ItemType } from './item';
import css from './items.module.css';
import { t } from './messages';

export function TypeLabel({ type }: { type: ItemType }) {
  const Icon = ITEM_ICONS[type];
  return (
    <span className={css.type} data-type={type}>
      <Icon size={15} />
      {t.types[type]}
    </span>
  );
}
