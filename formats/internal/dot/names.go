package dot

import "strings"

// maxNameBytes bounds the text that the escapes of names stand for in one graph. A
// default label that repeats a long name would otherwise ask for any amount of memory.
const maxNameBytes = 1 << 28

// An owner is the node or the edge that a label belongs to.
type owner struct {
	graph, node, tail, head string
	isEdge                  bool
}

// name returns the name that an escape such as \N stands for, if it stands for one.
func (o owner) name(escape string) (name string, ok bool) {
	switch {
	case escape == `\G`:
		return o.graph, true
	case escape == `\N` && !o.isEdge:
		return o.node, true
	case escape == `\T` && o.isEdge:
		return o.tail, true
	case escape == `\H` && o.isEdge:
		return o.head, true
	case escape == `\E` && o.isEdge:
		return o.tail + "->" + o.head, true
	}
	return "", escape == `\E`
}

// bindLabels tells each label that has the escape of a name whose label it is.
func (b *builder) bindLabels() {
	for i := 0; i < len(b.Nodes) && b.err == nil; i++ {
		n := &b.Nodes[i]
		b.bind(&n.Attributes, owner{graph: b.Name, node: n.ID}, n.Offset)
	}
	for i := 0; i < len(b.Edges) && b.err == nil; i++ {
		e := &b.Edges[i]
		of := owner{graph: b.Name, tail: b.Nodes[e.From].ID, head: b.Nodes[e.To].ID, isEdge: true}
		b.bind(&e.Attributes, of, e.Offset)
	}
}

func (b *builder) bind(a *Attributes, of owner, offset int) {
	label, _ := a.Lookup("label")
	if !strings.Contains(label.Value, `\`) {
		return
	}
	named := false
	for _, escape := range [...]string{`\G`, `\N`, `\T`, `\H`, `\E`} {
		if count := strings.Count(label.Value, escape); count > 0 {
			name, _ := of.name(escape)
			b.nameBytes += int64(count) * int64(len(name))
			named = true
		}
	}
	if b.nameBytes > maxNameBytes {
		b.err = errorAt(offset, "the names in labels pass the limit of %d MB", maxNameBytes>>20)
	}
	if named {
		label.owner = new(of)
		*a = a.with(Attributes{{"label", label}}) // a copy, since defaults are shared
	}
}
