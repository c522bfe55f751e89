package automata

// After returns m with another start: the state after a symbol. It returns nil if that
// transition is missing, or if m is a semiautomaton. It takes constant time.
func (m *Machine) After(symbol int) *Machine {
	if m.start == None || m.Next(m.start, symbol) == None {
		return nil
	}
	after := *m
	after.start = m.Next(m.start, symbol)
	return &after
}

// After returns the automaton that gives each word the weight that a gives to the symbol
// followed by that word. Only its initial vector differs from a's.
func (a *Weighted) After(symbol int) *Weighted {
	after := *a
	after.w.Initial = a.step(a.w.Initial, symbol)
	return &after
}
