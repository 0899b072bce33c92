package robots

// A prover counts its work in steps of roughly a nanosecond. It does not
// measure time, so that results do not depend on the machine.
const (
	maxSteps = 1_000_000_000

	stepsPerNode        = 150 // to visit one state of a search
	stepsPerStoredByte  = 16  // to remember a state; this bounds the memory of a search
	stepsPerIndexSearch = 64
	stepsPerIndexedRule = 500 // this also bounds the memory of indexes
	stepsPerHashedRule  = 64
	stepsPerSortedRule  = 32
	stepsPerScannedRule = 8
)

func stepsPerMatch(path string) int { return 8 + len(path)/8 }

func (p *Prover) addWork(steps int) { p.steps += steps }

func (p *Prover) overLimit() bool { return p.steps > maxSteps }

// addIndexWork counts the work of indexing a large ruleset, once for each.
// A small file can merge its groups into a great many large rulesets.
func (p *Prover) addIndexWork(rs *Ruleset) {
	const maxFreeRules = 64
	if rs.size <= maxFreeRules || p.indexed[rs] {
		return
	}
	if p.indexed == nil {
		p.indexed = map[*Ruleset]bool{}
	}
	p.indexed[rs] = true
	p.addWork(rs.size * stepsPerIndexedRule)
}
