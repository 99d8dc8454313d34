#compdef goshade
_goshade() {
	local -a offers joined apart
	offers=(${(f)"$(${~words[1]} __complete "${(@)words[2,CURRENT]}" 2>/dev/null)"})
	offers=(${offers/$'\t'/:})
	joined=(${(M)offers:#[^:]#=:*})
	apart=(${offers:|joined})
	if (( $#offers )); then
		_describe goshade apart -- joined -S ''
	else
		_files
	fi
}
if [[ $funcstack[1] == _goshade ]]; then
	_goshade
else
	compdef _goshade goshade
fi
