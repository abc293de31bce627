/** As `ENGLISH_KIN`, with the words in which Brazil and Portugal differ. */
export const PORTUGUESE_KIN = `começar iniciar começo início inaugurar|terminar encerrar finalizar concluir acabar fim final
  |parar interromper cessar suspender|sair deixar abandonar|criar fazer construir produzir gerar|fundar criar estabelecer instituir
  |inventar criar desenvolver conceber|descobrir encontrar achar detectar identificar localizar|procurar buscar pesquisar busca
  |remover apagar excluir eliminar deletar retirar tirar|adicionar acrescentar incluir inserir colocar
  |mudar alterar modificar trocar editar ajustar|converter transformar tornar|substituir trocar|juntar unir combinar mesclar
  |dividir separar repartir|mostrar exibir apresentar listar|indicar sugerir demonstrar apontar|ver visualizar observar consultar
  |esconder ocultar oculto invisível|obter conseguir adquirir receber pegar|dar fornecer oferecer conceder disponibilizar
  |manter conservar preservar permanecer|salvar guardar gravar armazenar|enviar mandar transmitir encaminhar
  |escolher selecionar optar|rodar executar correr|usar utilizar empregar aplicar|precisar necessitar exigir requerer necessário
  |obrigatório compulsório exigido|permitir autorizar possibilitar|impedir evitar bloquear prevenir|proibir vedar ilegal
  |verificar conferir checar testar confirmar validar|corrigir consertar reparar resolver correção solução|copiar duplicar
  |ativar habilitar ligar|desativar desabilitar desligar|calcular computar estimar|medir avaliar mensurar aferir
  |ordenar classificar organizar|definir configurar especificar determinar|ignorar omitir pular|digitar escrever teclar
  |aumentar crescer elevar ampliar expandir|diminuir reduzir cair baixar queda|melhorar aprimorar aperfeiçoar otimizar
  |causar provocar ocasionar resultar acarretar|afetar influenciar impacto efeito|acontecer ocorrer surgir
  |conter incluir abranger compor consistir possuir|ligar conectar associar relacionar vincular|ajudar auxiliar apoiar
  |chamar denominar nome designar|significar representar|descrever explicar|dizer afirmar declarar alegar
  |pensar acreditar considerar|pedir solicitar requerer pedido|aceitar aprovar deferir|recusar rejeitar negar indeferir
  |cancelar anular revogar|aprender estudar|ensinar lecionar ministrar|comprar adquirir|pagar financiar custear
  |gerenciar gerir administrar controlar|governar reinar|líder chefe diretor presidente dirigente|eleger votar|nomear indicar
  |vencer ganhar derrotar vitória|atacar invadir|luta batalha guerra conflito combate|proteger defender segurança
  |destruir demolir|dano prejuízo lesão|matar assassinar|morrer morte falecer óbito|morar viver residir habitar
  |chegar alcançar atingir|voltar retornar regressar|fugir escapar|publicar lançar divulgar|entrar ingressar acessar aceder
  |comer alimentar alimento comida|grande enorme amplo|maior máximo|pequeno reduzido|menor mínimo|rápido veloz velocidade
  |lento demorar atraso|difícil complicado complexo|fácil simples básico|principal primário central
  |importante essencial fundamental relevante|comum frequente popular|normal usual padrão típico|igual idêntico mesmo equivalente
  |parecido semelhante similar|diferente distinto diferença|primeiro inicial original|último final|anterior prévio antes
  |seguinte próximo posterior depois após|atual presente corrente hoje|antigo velho|novo recente moderno|inteiro total completo
  |vários diversos múltiplos|certo correto válido|errado incorreto inválido|gratuito grátis livre|perigo risco ameaça
  |método técnica abordagem procedimento|objetivo finalidade propósito meta|motivo razão causa|resultado consequência
  |problema dificuldade|erro falha defeito bug|vantagem benefício|desvantagem limitação|papel função atribuição
  |tipo espécie categoria classe modalidade|parte componente elemento|característica propriedade atributo|requisito condição critério
  |quantidade número|tamanho dimensão comprimento capacidade|limite teto|proporção porcentagem percentual percentagem taxa
  |custo preço valor gasto despesa|gasto consumo|dinheiro moeda|renda receita lucro|salário remuneração vencimento
  |trabalho emprego profissão cargo|tarefa atividade|trabalhador funcionário empregado servidor|empresa companhia firma
  |organização instituição órgão entidade|país nação|cidade município urbano|área região zona território|lugar local posição
  |população habitante morador|pessoa indivíduo|criança infantil|aluno estudante discente acadêmico|professor docente
  |disciplina matéria|prova exame avaliação teste|matrícula inscrição|falta ausência|autor escritor|pesquisador cientista
  |lei norma legislação|regra regulamento norma|acordo tratado contrato convênio|crime delito infração|pena punição sanção
  |dono proprietário titular|exército militar tropas|língua idioma|período prazo duração tempo|época era|artigo publicação
  |estudo pesquisa investigação experimento|resumo síntese|imagem figura foto ilustração|casa residência moradia
  |carro veículo automóvel|trem comboio ferrovia|ônibus autocarro|navio barco embarcação|mar oceano|floresta mata
  |energia eletricidade|calor temperatura|doença enfermidade patologia|tratar terapia curar|remédio medicamento fármaco
  |câncer cancro tumor|coração cardíaco|rim renal|fígado hepático|pulmão pulmonar|cérebro cerebral|pele cutâneo
  |arquivo ficheiro|pasta diretório|usuário utilizador|tela ecrã monitor|mouse rato|senha passe password|celular telemóvel
  |equipe equipa time|registro registo|fato facto|contato contacto|seção secção|esporte desporto|baixar descarregar download
  |programa software aplicativo aplicação|computador máquina|processador cpu|opção parâmetro argumento|conexão ligação
  |ferramenta utilitário instrumento|criptografar encriptar cifrar|compactar comprimir|operacional operativo|núcleo kernel`;
