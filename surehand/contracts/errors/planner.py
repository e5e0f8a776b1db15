"""Why a message got no reply from a typed command or a model. None of these leaves a plan behind."""

from surehand.contracts.base import Text
from surehand.contracts.errors import SurehandError
from surehand.contracts.problems import InvalidInput


class NotACommand(SurehandError):
    status = 422
    text = Text(
        en="No model is in use, so only typed commands work, and {place} is not one. Try: {nearest}",
        zh="当前未使用模型，只能输入命令，而{place}不是命令。可以试试：{nearest}",
    )


class AmbiguousCommand(SurehandError):
    status = 422
    text = Text(
        en="There is more than one way to read {place}: {first}, or {second}. Put each value in quotes.",
        zh="{place}有多种理解：{first}，或 {second}。请给每个值加上引号。",
    )


class ModelError(SurehandError):
    """A call to the model gave no usable answer."""

    status = 502


class ModelKeyRefused(ModelError):
    text = Text(
        en="The model's endpoint refused the key (HTTP {status}). Check the model's key.",
        zh="模型服务拒绝了密钥（HTTP {status}）。请检查模型的密钥。",
    )


class ModelRateLimited(ModelError):
    text = Text(
        en="The model's endpoint is limiting requests, or its quota is spent. Wait, then send the message again.",
        zh="模型服务正在限流，或额度已用完。请稍后重新发送消息。",
    )


class ModelRequestRefused(ModelError):
    text = Text(
        en="The model's endpoint refused the request (HTTP {status}: {reason}). "
        "Check the model's address and name, and run `surehand models test`.",
        zh="模型服务拒绝了请求（HTTP {status}：{reason}）。请检查模型的地址和名称，并运行 `surehand models test`。",
    )


class ModelUnavailable(ModelError):
    text = Text(
        en="The model's endpoint failed (HTTP {status}). Send the message again later.",
        zh="模型服务出错（HTTP {status}）。请稍后重新发送消息。",
    )


class ModelUnreachable(ModelError):
    text = Text(
        en="The model's endpoint at {host} cannot be reached. Check that it is running, that its certificate is "
        "trusted, the model's address, and whether its provider needs the proxy. Typed commands still work.",
        zh="无法连接 {host} 上的模型服务。请检查它是否运行、证书是否可信，模型的地址，"
        "以及该服务商是否需要代理。仍可输入命令。",
    )


class ModelNotCompatible(ModelError):
    text = Text(
        en="The endpoint did not answer with an OpenAI-compatible stream. Check the model's address, "
        "which usually ends in /v1.",
        zh="该地址没有返回兼容 OpenAI 的流式响应。请检查模型的地址，它通常以 /v1 结尾。",
    )


class ModelTimeout(ModelError):
    text = Text(
        en="The model did not finish within {seconds:g} s, so no plan was made. Send the message again, or raise "
        "the setting limits.model_call_s.",
        zh="模型未在 {seconds:g} 秒内完成，没有生成计划。请重新发送消息，或调大设置 limits.model_call_s。",
    )


class ModelStreamCut(ModelError):
    text = Text(
        en="The model's answer broke off, so no plan was made. Send the message again.",
        zh="模型的回答中途断开，没有生成计划。请重新发送消息。",
    )


class ModelOutOfTokens(ModelError):
    text = Text(
        en="The model reached its token limit before it finished, so no plan was made. Ask for less at once, or "
        "give the model a larger context or output_tokens.",
        zh="模型在完成前达到了 token 上限，没有生成计划。请减少单次请求的内容，或调大模型的上下文或 output_tokens。",
    )


class ModelReplyTooLong(ModelError):
    text = Text(
        en="The model's answer is over the limit of {limit} characters, so no plan was made. Ask for less at once.",
        zh="模型的回答超过 {limit} 个字符的上限，没有生成计划。请减少单次请求的内容。",
    )


class ModelDeclined(ModelError):
    text = Text(
        en="The model's provider declined to answer, so no plan was made. Reword the message, or type a command.",
        zh="模型服务商拒绝回答，没有生成计划。请换一种说法，或直接输入命令。",
    )


class ModelOutputInvalid(ModelError, InvalidInput):
    text = Text(
        en="The model's answer is not valid, so no plan was made: {problems}. Reword the message, or type a command.",
        zh="模型的回答无效，没有生成计划：{problems}。请换一种说法，或直接输入命令。",
    )
