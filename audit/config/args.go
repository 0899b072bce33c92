package config

// args returns the flags that give another command the same policy and the same trust. It leaves
// out the targets, which each site has for itself, and the credentials, which must not be shown.
func (f Flags) args() []string {
	var args []string
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				args = append(args, flag, value)
			}
		}
	}
	add("--policy", f.Policies...)
	add("--blocked", f.Blocked...)
	add("--allowed", f.Allowed...)
	add("--urls", f.URLFile)
	add("--except", f.Except...)
	add("--agent", f.Agents...)
	add("--sitemap", f.Sitemap)
	add("--ca-file", f.CAFile)
	return args
}
