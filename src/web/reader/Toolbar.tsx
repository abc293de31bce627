import { ActionIcon, Group, Menu, Text, TextInput, Title } from '@mantine/core';
import { ArrowLeft, FileText, PanelRight, TextIcon, ZoomIn, ZoomOut } from 'lucide-react';
import { goBack } from '../app/history';
import { formatNumber } from '../language/format';
import { MemoryMenu } from '../library/MemoryMenu';
import { t } from './messages';
import css from './reader.module.css';
import { useReading, useStoredPage } from './reading';

interface PageProps {
  page: number;
  total: number;
  onPage(page: number): void;
}

function PageBox({ page, total, onPage }: PageProps) {
  const { memory, edition } = useReading();
  const printed = useStoredPage(edition, page)?.printedPage;
  const unit = { pdf: t.page, slides: t.slide }[memory.source as string] ?? t.section;
  const go = (form: FormData) => onPage(Math.min(total, Math.max(1, Number(form.get('page')) || page)));
  return (
    <form action={go} className={css.pageBox}>
      <TextInput
        key={page}
        name="page"
        aria-label={unit}
        title={unit}
        inputMode="numeric"
        pattern="\s*\d*\s*"
        autoComplete="off"
        size="xs"
        w={`${String(total).length + 3}ch`}
        defaultValue={page}
        onFocus={(event) => event.target.select()}
      />
      / {formatNumber(total)}
      {printed && (
        <Text span inherit visibleFrom="sm">
          ({t.printed(printed)})
        </Text>
      )}
    </form>
  );
}

interface Props extends PageProps {
  /** For a PDF, which can be shown either way. */
  pdf?: { asText: boolean; setAsText(asText: boolean): void; zoom: number; setZoom(zoom: number): void };
  panelOpen: boolean;
  onPanel(): void;
}

export function Toolbar({ pdf, panelOpen, onPanel, ...pages }: Props) {
  const { memory } = useReading();
  const zooms = [
    { label: t.zoomOut, icon: ZoomOut, by: -0.25 },
    { label: t.zoomIn, icon: ZoomIn, by: 0.25 },
  ];
  return (
    <header className={css.bar}>
      <ActionIcon aria-label={t.back} title={t.back} onClick={goBack}>
        <ArrowLeft size={19} />
      </ActionIcon>
      <Title order={1} className={css.title} title={memory.title}>
        {memory.title}
      </Title>
      {pages.total > 1 && <PageBox {...pages} />}
      {pdf && !pdf.asText && (
        <Group gap={0} wrap="nowrap" visibleFrom="sm">
          {zooms.map(({ label, icon: Icon, by }) => (
            <ActionIcon
              key={by}
              aria-label={label}
              title={label}
              onClick={() => pdf.setZoom(Math.min(3, Math.max(0.5, pdf.zoom + by)))}
            >
              <Icon size={18} />
            </ActionIcon>
          ))}
        </Group>
      )}
      <Group gap={0} wrap="nowrap">
        <ActionIcon aria-label={t.panel} title={t.panel} aria-expanded={panelOpen} onClick={onPanel}>
          <PanelRight size={18} />
        </ActionIcon>
        <MemoryMenu memory={memory} page={pages.page} onRemoved={goBack}>
          {pdf && (
            <Menu.Item
              leftSection={pdf.asText ? <FileText size={16} /> : <TextIcon size={16} />}
              onClick={() => pdf.setAsText(!pdf.asText)}
            >
              {pdf.asText ? t.asPages : t.asText}
            </Menu.Item>
          )}
        </MemoryMenu>
      </Group>
    </header>
  );
}
