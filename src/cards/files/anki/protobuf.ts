import { BinaryReader, WireType } from '@bufbuild/protobuf/wire';

/** The fields of a message, by their numbers in Anki's .proto files. An absent one has its default. */
export function readMessage(bytes: Uint8Array) {
  const reader = new BinaryReader(bytes);
  const numbers = new Map<number, number>();
  const parts: [number, Uint8Array][] = [];
  while (reader.pos < reader.len) {
    const [field, type] = reader.tag();
    if (type === WireType.Varint) numbers.set(field, Number(reader.int64()));
    else if (type === WireType.LengthDelimited) parts.push([field, reader.bytes()]);
    else reader.skip(type, field);
  }
  const repeated = (field: number) => parts.filter(([number]) => number === field).map(([, part]) => part);
  return {
    repeated,
    number: (field: number) => numbers.get(field) ?? 0,
    text: (field: number) => new TextDecoder().decode(repeated(field).at(-1)),
  };
}
