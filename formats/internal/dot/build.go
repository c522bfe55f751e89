package dot

import (
	"slices"

	"github.com/awalterschulze/gographviz/ast"
)

// A builder walks syntax trees. It keeps its first error.
type builder struct {
	Graph
	*chunk
	wanted []string
	root   *scope
	strict bool
	index  map[string]int
	merged map[edgeKey]int
	err    error

	stated    int64 // edges, those that were merged included
	nameBytes int64 // that the escapes of names stand for
}

// An edgeKey is shared by statements that Graphviz takes for the same edge.
type edgeKey struct {
	from, to int
	key      string
	keyed    bool // an empty key is a key too
}

// A scope is the graph or a subgraph. Its defaults add to its parent's, and apply
// to what is first mentioned in it after them.
type scope struct {
	parent     *scope
	node, edge Attributes
	members    []int
	has        map[int]bool
	named      map[string]*scope
}

func (s *scope) defaults(of func(*scope) Attributes) Attributes {
	if s.parent == nil {
		return of(s)
	}
	return s.parent.defaults(of).with(of(s))
}

// addChunk adds the statements of a chunk to the graph. Only the first chunk has the graph's heading.
func (b *builder) addChunk(c *chunk) error {
	b.chunk = c
	if c.tree.Type != ast.DIGRAPH {
		return errorAt(c.offsets[0], "the graph is undirected, and an automaton needs a digraph")
	}
	b.strict = b.strict || c.tree.Strict
	if ids := c.lookup(c.tree.ID); len(ids) > 0 {
		b.Name = ids[0].Value
	}
	b.statements(b.root, c.tree.StmtList)
	return b.err
}

func (b *builder) statements(s *scope, list ast.StmtList) {
	for _, statement := range list {
		if b.err != nil {
			return
		}
		switch statement := statement.(type) {
		case ast.NodeAttrs:
			s.node = s.node.with(b.attributes(statement...))
		case ast.EdgeAttrs:
			s.edge = s.edge.with(b.attributes(statement...))
		case ast.GraphAttrs:
			b.describe(s, b.attributes(statement...))
		case *ast.Attr:
			b.describe(s, b.attributes(ast.AList{statement}))
		case *ast.SubGraph:
			b.subgraph(s, statement)
		case *ast.NodeStmt:
			own := b.attributes(statement.Attrs...)
			for _, n := range b.nodes(s, statement.NodeID) {
				b.Nodes[n].Attributes = b.Nodes[n].with(own)
			}
		case *ast.EdgeStmt:
			b.edges(s, statement)
		}
	}
}

// describe sets attributes of the graph. Those of a subgraph are dropped.
func (b *builder) describe(s *scope, a Attributes) {
	if s.parent == nil {
		b.Attributes = b.Attributes.with(a)
	}
}

// attributes returns the last setting of each attribute that is wanted. The key of an edge always is.
func (b *builder) attributes(lists ...ast.AList) (kept Attributes) {
	for _, list := range lists {
		for _, a := range list {
			field := b.lookup(a.Field)[0]
			values := b.lookup(a.Value)
			name := field.Value
			switch {
			case len(values) != 1:
				const format = "the attribute %.24q needs one value: text with commas or spaces needs double quotes"
				b.err = errorAt(field.offset, format, name)
			case name == "key" || slices.Contains(b.wanted, name):
				kept = slices.DeleteFunc(kept, func(earlier attribute) bool { return earlier.name == name })
				kept = append(kept, attribute{name, values[0].Text})
			}
		}
	}
	return kept
}

// subgraph builds a subgraph, or adds to the one of that name in the same scope.
func (b *builder) subgraph(s *scope, subgraph *ast.SubGraph) *scope {
	inner := &scope{parent: s, has: map[int]bool{}}
	if ids := b.lookup(subgraph.ID); len(ids) > 0 {
		if s.named == nil {
			s.named = map[string]*scope{}
		}
		if earlier := s.named[ids[0].Value]; earlier != nil {
			inner = earlier
		}
		s.named[ids[0].Value] = inner
	}
	b.statements(inner, subgraph.StmtList)
	return inner
}

// nodes returns the nodes of a list, which it creates if need be.
func (b *builder) nodes(s *scope, list ast.Location) (nodes []int) {
	for _, id := range b.lookup(list.GetID()) {
		n, known := b.index[id.Value]
		if !known {
			n = len(b.Nodes)
			b.index[id.Value] = n
			defaults := s.defaults(func(s *scope) Attributes { return s.node })
			b.Nodes = append(b.Nodes, Node{id.Value, id.offset, defaults})
		}
		for inner := s; inner.parent != nil && !inner.has[n]; inner = inner.parent {
			inner.has[n] = true
			inner.members = append(inner.members, n)
		}
		nodes = append(nodes, n)
	}
	return nodes
}

// An endpoint is a list of nodes, or a subgraph. A subgraph stands for the members
// that it has at the end of the statement, which may open it again.
type endpoint struct {
	list     []int
	subgraph *scope
}

func (b *builder) endpoint(s *scope, location ast.Location) endpoint {
	if subgraph, ok := location.(*ast.SubGraph); ok {
		return endpoint{subgraph: b.subgraph(s, subgraph)}
	}
	return endpoint{list: b.nodes(s, location)}
}

func (e endpoint) nodes() []int {
	if e.subgraph == nil {
		return e.list
	}
	return e.subgraph.members
}

func (b *builder) edges(s *scope, statement *ast.EdgeStmt) {
	own := b.attributes(statement.Attrs...)
	all := s.defaults(func(s *scope) Attributes { return s.edge }).with(own)
	ends := append(make([]endpoint, 0, 2), b.endpoint(s, statement.Source))
	for _, step := range statement.EdgeRHS {
		ends = append(ends, b.endpoint(s, step.Destination))
	}
	offset := b.offsets[0]
	for i, step := range statement.EdgeRHS {
		tails := ends[i].nodes()
		heads := ends[i+1].nodes()
		if ids := b.lookup(step.Destination.GetID()); len(ids) > 0 {
			offset = ids[0].offset
		}
		b.stated += int64(len(tails)) * int64(len(heads))
		switch {
		case step.Op != ast.DIRECTED:
			b.err = errorAt(offset, "an edge of a digraph is written ->, not --")
			return
		case b.stated > MaxEdges:
			b.err = errorAt(offset, "the graph passes the limit of %d edges", MaxEdges)
			return
		}
		for _, from := range tails {
			for _, to := range heads {
				b.edge(Edge{from, to, offset, all}, own)
			}
		}
	}
}

// edge adds an edge, or sets the statement's own attributes on the edge that it names
// again. A strict graph ignores a statement that would add a second edge under a new key.
func (b *builder) edge(e Edge, own Attributes) {
	key, keyed := own.Lookup("key")
	if keyed || b.strict {
		name := edgeKey{e.From, e.To, key.Value, keyed}
		if i, known := b.merged[name]; known {
			b.Edges[i].Attributes = b.Edges[i].with(own)
			return
		}
		if b.strict {
			ends := edgeKey{from: e.From, to: e.To}
			if _, joined := b.merged[ends]; joined {
				return
			}
			b.merged[ends] = len(b.Edges)
		}
		b.merged[name] = len(b.Edges)
	}
	b.Edges = append(b.Edges, e)
}
