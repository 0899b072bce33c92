package config

// Coverage is how many sites an expectation applies to.
type Coverage struct {
	Label string
	Sites int
}

// Coverage lists the expectations in order of first use, and then those of the
// user's own policies that no site has.
func (c *Config) Coverage() []Coverage {
	var all []Coverage
	places := map[string]int{}
	place := func(label string) int {
		if _, known := places[label]; !known {
			places[label], all = len(all), append(all, Coverage{Label: label})
		}
		return places[label]
	}
	last := map[int]*Site{}
	for _, site := range c.Sites {
		for _, e := range site.Expect {
			if i := place(e.Label); last[i] != site {
				all[i].Sites++
				last[i] = site
			}
		}
	}
	for _, e := range c.declared {
		place(e.Label)
	}
	return all
}
