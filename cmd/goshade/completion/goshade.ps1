# Completion for goshade. Where it offers nothing, PowerShell offers files.
Register-ArgumentCompleter -Native -CommandName goshade -ScriptBlock {
    param([string]$partial, [System.Management.Automation.Language.CommandAst]$command, [int]$cursor)
    $words = @($command.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" })
    # The space keeps an empty word from being dropped.
    & $words[0] __complete @($words | Select-Object -Skip 1) "$partial " | ForEach-Object {
        $offer, $help = $_ -split "`t"
        [System.Management.Automation.CompletionResult]::new($offer, $offer, 'ParameterValue', $help)
    }
}
