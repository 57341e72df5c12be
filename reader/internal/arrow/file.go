package arrow

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/apache/arrow/go/v15/arrow/ipc"
)

// file is the framing of the IPC file format. Only the footer is sure to give
// the schema, and the dictionaries before the records that need them.
type file struct {
	at     io.ReaderAt
	end    int64  // where the footer starts
	schema []byte // a message, until it has been given
	blocks []byte // those still to read
	read   int64
}

// A block is where a message lies:
//
//	| offset: 8 | metadata length: 4 | padding: 4 | body length: 8 |
const blockSize = 24

func openFile(at io.ReaderAt, size int64) (*file, error) {
	const tailSize = int64(4 + len(FileMagic))
	if size < 2*tailSize {
		return nil, errCutShort
	}
	tail, err := readClaimed(nil, io.NewSectionReader(at, size-tailSize, tailSize), tailSize)
	if err != nil {
		return nil, err
	}
	if string(tail[4:]) != FileMagic {
		return nil, errCutShort
	}
	length := int64(binary.LittleEndian.Uint32(tail))
	f := &file{at: at, end: size - tailSize - length}
	if f.end < 0 || length > longestMetadata {
		return nil, damaged("the footer claims %d bytes", length)
	}
	text, err := readClaimed(nil, io.NewSectionReader(at, f.end, length), length)
	if err != nil {
		return nil, err
	}
	footer := rootOf(text)
	schema, ok := footer.table(footerSchema)
	if !ok {
		return nil, damaged("the footer has no schema")
	}
	f.schema = asMessage(schema)
	f.blocks = append(bytes.Clone(footer.structs(footerDictionaries, blockSize)), footer.structs(footerRecords, blockSize)...)
	return f, f.checkBlocks()
}

// asMessage puts a Message in front of the footer, with its schema as header.
//
//	0 root | 4 vtable: 3 fields | 16 table | 20 header | 24 version | 26 kind | 32 footer
func asMessage(schema table) []byte {
	message := []byte{
		16, 0, 0, 0, 10, 0, 12, 0, 8, 0, 10, 0, 4, 0, 0, 0,
		12, 0, 0, 0, 0, 0, 0, 0, byte(ipc.MetadataV5), 0, byte(ipc.MessageSchema), 0, 0, 0, 0, 0,
	}
	binary.LittleEndian.PutUint32(message[20:], uint32(len(message)-20)+uint32(schema.Pos))
	return append(message, schema.Bytes...)
}

func parseBlock(block []byte) (offset, metadata, body int64) {
	le := binary.LittleEndian
	return int64(le.Uint64(block)), int64(le.Uint32(block[8:])), int64(le.Uint64(block[16:]))
}

// checkBlocks makes sure that the blocks lie in the file and fill it, but for
// the schema and padding: else the footer has lost or repeated one.
func (f *file) checkBlocks() error {
	first, last, total := f.end, int64(0), int64(0)
	for at := 0; at < len(f.blocks); at += blockSize {
		offset, metadata, body := parseBlock(f.blocks[at:])
		if offset < 0 || body < 0 || offset > f.end || body > f.end || offset+metadata+body > f.end {
			return damaged("the footer places a batch outside the file")
		}
		first, last, total = min(first, offset), max(last, offset+metadata+body), total+metadata+body
	}
	const padding = 64 // less than any batch
	gaps := f.end - first - total
	if gaps < 0 || f.end-last >= padding && total > 0 || gaps >= padding*int64(1+len(f.blocks)/blockSize) ||
		total == 0 && f.end > int64(len(f.schema))+4*padding {
		return damaged("the footer does not account for every batch in the file")
	}
	return nil
}

func (f *file) progress() int64 { return f.read }

func (f *file) locate(body io.Reader, _ int64) *io.SectionReader { return body.(*io.SectionReader) }

func (f *file) next() ([]byte, io.Reader, error) {
	if schema := f.schema; schema != nil {
		f.schema = nil
		return schema, bytes.NewReader(nil), nil
	}
	if len(f.blocks) == 0 {
		return nil, nil, io.EOF
	}
	offset, length, body := parseBlock(f.blocks)
	f.blocks, f.read = f.blocks[blockSize:], f.read+length+body
	if length > longestMetadata {
		return nil, nil, damaged("a header claims %d bytes", length)
	}
	framed, err := readClaimed(nil, io.NewSectionReader(f.at, offset, length), length)
	if err != nil {
		return nil, nil, err
	}
	metadata, err := readMetadata(bytes.NewReader(framed))
	return metadata, io.NewSectionReader(f.at, offset+length, body), err
}
