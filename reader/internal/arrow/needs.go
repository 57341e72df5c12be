package arrow

import "github.com/apache/arrow/go/v15/arrow/memory"

// The library reads as many nodes, counts and buffers as the schema calls for,
// even past the end of their lists, where nothing has been vetted. So a batch
// must list all that it needs, and may allocate only what it was seen to hold.

// need is how many nodes a batch must list, and for how many columns of views
// it must count the buffers.
type need struct{ nodes, views int }

// needs holds the need of a record batch, and of each dictionary by its id.
type needs struct {
	records      need
	dictionaries map[int64]need
}

// needsOf takes a schema that vetSchema has passed.
func needsOf(schema table) needs {
	all := needs{dictionaries: map[int64]need{}}
	for field := range schema.tables(schemaFields) {
		all.add(&all.records, field)
	}
	return all
}

func (n *needs) add(total *need, field table) {
	const binaryViewKind, stringViewKind = 23, 24
	own := need{nodes: 1}
	if kind := field.byte(fieldTypeKind); kind == binaryViewKind || kind == stringViewKind {
		own.views = 1
	}
	for child := range field.tables(fieldChildren) {
		n.add(&own, child)
	}
	if encoding, ok := field.table(fieldDictionary); ok {
		id := encoding.int64(encodingID)
		shared := n.dictionaries[id]
		n.dictionaries[id], own = need{max(own.nodes, shared.nodes), max(own.views, shared.views)}, need{nodes: 1}
	}
	total.nodes, total.views = total.nodes+own.nodes, total.views+own.views
}

func (n need) check(records table) error {
	if len(records.structs(recordsNodes, 16)) < 16*n.nodes || len(records.structs(recordsViewBuffers, 8)) < 8*n.views {
		return damaged("a batch has fewer columns than the schema")
	}
	return nil
}

// allowance is a memory.Allocator that panics rather than give more than is left.
type allowance struct {
	memory.GoAllocator
	left int64
}

func (a *allowance) spend(size int) {
	const alignment = 64
	if a.left -= int64(max(size, alignment) - alignment); size < 0 || a.left < 0 {
		panic("a column claims more memory than its batch holds")
	}
}

func (a *allowance) Allocate(size int) []byte {
	a.spend(size)
	return a.GoAllocator.Allocate(size)
}

func (a *allowance) Reallocate(size int, old []byte) []byte {
	a.spend(size)
	return a.GoAllocator.Reallocate(size, old)
}
