# Completion for goshade. Where it offers nothing, bash offers files.
_goshade() {
	local offer
	COMPREPLY=()
	while IFS=$'\t' read -r offer _; do
		COMPREPLY+=("$offer")
	done < <("${1/#\~/$HOME}" __complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
	if [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *= ]]; then
		compopt -o nospace 2>/dev/null
	fi
}
complete -o default -F _goshade goshade
